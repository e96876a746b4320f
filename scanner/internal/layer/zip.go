package layer

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/gpucompat/gpucompat/scanner/internal/inflate"
)

// firstTailSize holds the directory of nearly any package, and most packages whole.
const firstTailSize = 2 << 20

// switchedReader lets archive/zip keep one ReaderAt through the steps of walkZip.
type switchedReader struct {
	readAt func(p []byte, offset int64) (int, error)
}

func (r *switchedReader) ReadAt(p []byte, offset int64) (int, error) { return r.readAt(p, offset) }

// walkZip visits the files of a zip archive in the order of their bytes. It goes
// by the directory, as installers do: a file's own header need not have its size.
func walkZip(file *packageFile, visit func(name string, size int64, content io.Reader) error) error {
	if err := file.fetchTail(max(0, file.source.Size-firstTailSize)); err != nil {
		return err
	}

	reader := &switchedReader{readAt: file.readTailAt}
	archive, err := zip.NewReader(reader, file.source.Size)
	// No path is ever opened, so none is insecure.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return err
	}

	members := inOrderOfBytes(archive.File, reader)
	reader.readAt = (&forwardReader{stream: file.stream()}).readAt

	inflater := inflate.NewReader(nil)
	for _, member := range members {
		if member.FileInfo().IsDir() {
			continue
		}
		if member.UncompressedSize64 > MaxBytes {
			return packageLimit("a file in it is larger than %d GiB", MaxBytes>>30)
		}

		if err := visitMember(member, inflater, visit); err != nil {
			return err
		}
	}
	return nil
}

func (f *packageFile) readTailAt(p []byte, offset int64) (int, error) {
	if 0 <= offset && offset < f.tailStart {
		if err := f.fetchTail(offset); err != nil {
			return 0, err
		}
	}
	return bytes.NewReader(f.tail).ReadAt(p, offset-f.tailStart)
}

// inOrderOfBytes notes where archive/zip looks for each file's header, since it
// does not tell that offset.
func inOrderOfBytes(members []*zip.File, reader *switchedReader) []*zip.File {
	offsets := make(map[*zip.File]int64, len(members))
	for _, member := range members {
		reader.readAt = func(_ []byte, offset int64) (int, error) {
			offsets[member] = offset
			return 0, io.EOF
		}
		_, _ = member.DataOffset()
	}

	byOffset := func(a, b *zip.File) int { return cmp.Compare(offsets[a], offsets[b]) }
	return slices.SortedStableFunc(slices.Values(members), byOffset)
}

// forwardReader serves reads at rising offsets from a stream.
type forwardReader struct {
	stream   io.Reader
	position int64
}

func (r *forwardReader) readAt(p []byte, offset int64) (int, error) {
	// That is how a small archive can unpack to any size.
	if offset < r.position {
		return 0, errors.New("its files overlap")
	}
	if _, err := io.CopyN(io.Discard, r.stream, offset-r.position); err != nil {
		return 0, err
	}

	n, err := io.ReadFull(r.stream, p)
	r.position = offset + int64(n)
	return n, err
}

// visitMember reads a file to its end, whatever visit wants of it. A package that is
// given without a hash has only these checksums.
func visitMember(member *zip.File, inflater *inflate.Reader, visit func(string, int64, io.Reader) error) error {
	raw, err := member.OpenRaw()
	if err != nil {
		return fmt.Errorf("%.200s: %w", member.Name, err)
	}

	storedSum := crc32.NewIEEE()
	var content io.Reader
	switch member.Method {
	case zip.Store:
		content = io.TeeReader(raw, storedSum)
	case zip.Deflate:
		inflater.ResetRaw(raw, member.CRC32, member.UncompressedSize64)
		content = inflater
	default:
		return fmt.Errorf("%.200s has compression method %d, and only 0 and 8 are read", member.Name, member.Method)
	}

	size := int64(member.UncompressedSize64)
	declared := &io.LimitedReader{R: content, N: size}
	if err := visit(member.Name, size, declared); err != nil {
		return err
	}

	// One byte more shows a file that is longer than it says.
	declared.N++
	_, err = io.Copy(io.Discard, declared)
	if err != nil || declared.N != 1 || member.Method == zip.Store && storedSum.Sum32() != member.CRC32 {
		return fmt.Errorf("%.200s does not have the size and the checksum that are listed for it", member.Name)
	}
	return nil
}
