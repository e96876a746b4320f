package registry

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
)

// maxResumes bounds a download that creeps forward between cuts.
const maxResumes = 1000

// Blob returns a blob's bytes, resuming after a cut or a stall. The caller
// verifies the digest. The download ends with ctx.
func (r *Repository) Blob(ctx context.Context, blob v1.Descriptor) io.Reader {
	return &blobReader{ctx: ctx, repository: r, blob: blob}
}

type blobReader struct {
	ctx        context.Context
	repository *Repository
	blob       v1.Descriptor

	body   io.Reader
	cancel context.CancelFunc
	offset int64
	// fruitless counts the attempts since the last byte.
	resumes, fruitless int
}

func (b *blobReader) Read(p []byte) (int, error) {
	for b.offset < b.blob.Size {
		n, err := b.readOnce(p[:min(int64(len(p)), b.blob.Size-b.offset)])
		if n > 0 {
			b.offset += int64(n)
			b.fruitless = 0
			return n, nil
		}
		if err == nil {
			continue
		}
		b.cancel()
		b.body = nil
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			err = &cutError{fmt.Errorf("after %d of %d bytes", b.offset, b.blob.Size)}
		}
		_, cut := errors.AsType[*cutError](err)
		b.resumes++
		if !cut || b.fruitless == maxAttempts-2 || b.resumes > maxResumes || !sleep(b.ctx, backoff(b.repository.options, b.fruitless)) {
			return 0, cmp.Or(b.ctx.Err(), b.repository.explain(err))
		}
		b.fruitless++
	}
	return 0, b.finish()
}

// finish notices a blob that is longer than its descriptor says. Reading to the
// end also frees the connection for the next request.
func (b *blobReader) finish() error {
	if b.body == nil {
		return io.EOF
	}
	defer b.cancel()
	extra, _ := b.body.Read(make([]byte, 1))
	if b.body = nil; extra > 0 {
		return fmt.Errorf("it is longer than the %d bytes that the manifest lists, so its digest cannot match; push the image again", b.blob.Size)
	}
	return io.EOF
}

func (b *blobReader) readOnce(p []byte) (int, error) {
	if b.body == nil {
		if err := b.open(); err != nil {
			return 0, err
		}
	}
	return b.body.Read(p)
}

// open always goes through the registry: a signed redirect may have expired.
func (b *blobReader) open() error {
	var ctx context.Context
	ctx, b.cancel = context.WithCancel(b.ctx)
	address := b.repository.address("blobs/" + b.blob.Digest.String())
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return err
	}
	if b.offset > 0 {
		// Some servers refuse a range without an end.
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-%d", b.offset, b.blob.Size-1))
	}
	response, err := b.repository.http.Do(request)
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = response.Body.Close() })
	switch redirected := response.Request.Response != nil; {
	case response.StatusCode == http.StatusRequestedRangeNotSatisfiable:
		return &advisedError{fmt.Sprintf("it is shorter than the %d bytes that the manifest lists; push the image again", b.blob.Size)}
	case redirected && response.StatusCode == http.StatusForbidden:
		// That is no refused login, and the next signature may be accepted.
		return &cutError{errors.New("the registry's storage refused its own link")}
	}
	if err := transport.CheckError(response, http.StatusOK, http.StatusPartialContent); err != nil {
		return err
	}
	var start int64
	if response.StatusCode == http.StatusPartialContent {
		if _, err := fmt.Sscanf(response.Header.Get("Content-Range"), "bytes %d-", &start); err != nil || start < 0 || start > b.offset {
			return &cutError{errors.New("the server sent another range than the one asked for")}
		}
	}
	// A server that ignores Range starts again from the first byte.
	if _, err := io.CopyN(io.Discard, response.Body, b.offset-start); err != nil {
		return err
	}
	b.body = response.Body
	return nil
}
