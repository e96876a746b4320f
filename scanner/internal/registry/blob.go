package registry

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
)

const (
	// maxResumes bounds a download that gains only a few bytes between cuts.
	maxResumes = 1000
	// maxResumesInARow bounds the resumes without a new byte.
	maxResumesInARow = 4
)

// Blob returns a blob's bytes, resuming after a cut or a stall. The caller
// verifies the digest. The download ends with ctx.
func (r *Repository) Blob(ctx context.Context, blob v1.Descriptor) io.Reader {
	file := &File{
		Size:    blob.Size,
		address: r.url("blobs/" + blob.Digest.String()),
		http:    r.http,
		options: r.options,
		explain: r.explain,
		listing: "the manifest lists, so its digest cannot match; push the image again",
	}
	return file.Range(ctx, 0, blob.Size)
}

// File is a blob of a registry, or a package of an index.
type File struct {
	Size int64

	address string
	http    *http.Client
	options Options
	// explain words a failure, and listing ends the message for a wrong Size.
	explain func(error) error
	listing string
}

// Range returns the bytes from start to just before end, resuming after a cut or
// a stall. The download ends with ctx.
func (f *File) Range(ctx context.Context, start, end int64) io.Reader {
	return &blobReader{ctx: ctx, file: f, offset: start, end: end}
}

type blobReader struct {
	ctx  context.Context
	file *File
	// offset is that of the next byte to return.
	offset, end int64

	// body is that of the current request, or nil between two requests.
	body          io.Reader
	cancelRequest context.CancelFunc

	resumes       int
	resumesInARow int
	// stalls counts those since the download last gained minProgress, at stallOffset.
	stalls      int
	stallOffset int64
}

func (b *blobReader) Read(p []byte) (int, error) {
	for b.offset < b.end {
		wanted := min(int64(len(p)), b.end-b.offset)
		n, err := b.readBody(p[:wanted])
		if n > 0 {
			// An error that came with the bytes comes again at the next read.
			b.offset += int64(n)
			b.resumesInARow = 0
			return n, nil
		}

		if err != nil {
			if err := b.prepareResume(err); err != nil {
				return 0, err
			}
		}
	}
	return 0, b.finish()
}

func (b *blobReader) readBody(p []byte) (int, error) {
	if b.body == nil {
		if err := b.startRequest(); err != nil {
			return 0, err
		}
	}
	return b.body.Read(p)
}

// prepareResume ends a request that has failed, and waits before the next. It
// returns an error if there is to be no next.
func (b *blobReader) prepareResume(cause error) error {
	b.endRequest()
	if err := b.ctx.Err(); err != nil {
		return err
	}

	if errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) {
		cause = &cutError{fmt.Errorf("after %d of %d bytes", b.offset, b.file.Size)}
	}
	if isStall(cause) {
		b.countStall()
	}
	exhausted := b.resumes == maxResumes || b.resumesInARow == maxResumesInARow || b.stalls > maxTimeoutRetries
	if exhausted || !isError[*cutError](cause) {
		return b.file.explain(cause)
	}

	pause := backoff(b.file.options, b.resumesInARow)
	b.resumes++
	b.resumesInARow++
	return sleep(b.ctx, pause)
}

func (b *blobReader) countStall() {
	if b.offset-b.stallOffset >= minProgress {
		b.stalls = 0
		b.stallOffset = b.offset
	}
	b.stalls++
}

// finish returns io.EOF, unless the blob is longer than its descriptor says.
// Reading to the end also frees the connection for the next request.
func (b *blobReader) finish() error {
	if b.body == nil {
		return io.EOF
	}
	defer b.endRequest()

	extra, _ := b.body.Read(make([]byte, 1))
	if extra > 0 && b.end == b.file.Size {
		return fmt.Errorf("it is longer than the %d bytes that %s", b.file.Size, b.file.listing)
	}
	return io.EOF
}

// startRequest asks for the rest of the blob. It always asks the registry, since
// the signed link of an earlier redirect may have expired.
func (b *blobReader) startRequest() error {
	ctx, cancel := context.WithCancel(b.ctx)
	b.cancelRequest = cancel

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, b.file.address, nil)
	if err != nil {
		return err
	}
	if b.offset > 0 || b.end < b.file.Size {
		// Some servers refuse a range without an end.
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-%d", b.offset, b.end-1))
	}

	response, err := b.file.http.Do(request)
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = response.Body.Close() })

	if err := b.checkStatus(response); err != nil {
		return err
	}
	if err := b.skipToOffset(response); err != nil {
		return err
	}
	b.body = response.Body
	return nil
}

func (b *blobReader) endRequest() {
	b.cancelRequest()
	b.body = nil
}

func (b *blobReader) checkStatus(response *http.Response) error {
	if response.StatusCode == http.StatusRequestedRangeNotSatisfiable {
		return advise("it is shorter than the %d bytes that %s", b.file.Size, b.file.listing)
	}

	// Storage refuses a link, not the login, and may accept the next link.
	redirected := response.Request.Response != nil
	if redirected && response.StatusCode == http.StatusForbidden {
		return &cutError{errors.New("the server's storage refused its own link")}
	}
	return transport.CheckError(response, http.StatusOK, http.StatusPartialContent)
}

// skipToOffset discards the bytes that have been returned already. A server that
// ignores Range sends them all again.
func (b *blobReader) skipToOffset(response *http.Response) error {
	var start int64
	if response.StatusCode == http.StatusPartialContent {
		_, err := fmt.Sscanf(response.Header.Get("Content-Range"), "bytes %d-", &start)
		if err != nil || start < 0 || start > b.offset {
			return &cutError{errors.New("the server sent another range than the one asked for")}
		}
	}

	_, err := io.CopyN(io.Discard, response.Body, b.offset-start)
	return err
}
