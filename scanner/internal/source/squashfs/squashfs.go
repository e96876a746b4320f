// Package squashfs walks a squashfs 4.0 file system in bounded memory. It
// trusts no size or offset in the file, and expands only the blocks that are read.
package squashfs

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"strings"
)

var le = binary.LittleEndian

// HasMagic tells a squashfs file by its first bytes.
func HasMagic(head []byte) bool { return bytes.HasPrefix(head, []byte("hsqs")) }

type superblock struct {
	_                                [3]uint32
	BlockSize, Fragments             uint32
	Compression                      uint16
	_                                [3]uint16
	Major, _                         uint16
	Root, Used, _, _                 uint64
	Inodes, Listings, FragmentsIndex uint64
	_                                uint64
}

// FileSystem is not safe for concurrent use.
type FileSystem struct {
	superblock
	src   io.ReaderAt
	codec codec

	stored, plain []byte
	cached        map[block][]byte
	cachedSize    int
}

// Open checks the superblock of a file system that has size bytes.
func Open(src io.ReaderAt, size int64) (*FileSystem, error) {
	f := &FileSystem{src: src, cached: map[block][]byte{}}
	raw := make([]byte, binary.Size(f.superblock))
	if n, _ := src.ReadAt(raw, 0); n < len(raw) || !HasMagic(raw) {
		return nil, errors.New("it has no squashfs superblock")
	}
	_, err := binary.Decode(raw, le, &f.superblock)
	switch {
	case err != nil || f.Major != 4 || f.BlockSize < 4<<10 || f.BlockSize > maxBlockSize:
		return nil, errors.New("its superblock is not that of squashfs 4")
	case f.Used > uint64(size):
		return nil, errors.New("the file is cut short")
	}
	f.stored, f.plain = make([]byte, max(f.BlockSize, metadataBlockSize)), make([]byte, f.BlockSize)
	f.codec, err = newCodec(f.Compression)
	return f, err
}

// Entry is one path. Its Content is valid until the visit ends.
type Entry struct {
	Path string
	// Type is 0 for a regular file, ModeDir, ModeSymlink or ModeIrregular.
	Type    fs.FileMode
	Link    string
	Size    int64
	Content io.Reader

	listing listing
}

type listing struct {
	block, size uint32
	offset      uint16
}

// Walk visits every entry below the root, folders before their children. It is
// for visit to bound the number of entries and the length of their paths.
func (f *FileSystem) Walk(visit func(Entry) error) error {
	root, err := f.inode(f.Root>>16, uint16(f.Root))
	if err != nil || root.Type != fs.ModeDir {
		return cmp.Or(err, errors.New("its root is not a folder"))
	}
	return f.walk(root, map[listing]bool{}, visit)
}

func (f *FileSystem) walk(dir Entry, walked map[listing]bool, visit func(Entry) error) error {
	// The size counts three bytes for "." and "..", which are not stored.
	left := int64(dir.listing.size) - 3
	if left <= 0 {
		return nil
	}
	if walked[dir.listing] {
		return errors.New("a folder is listed twice, or contains itself")
	}
	walked[dir.listing] = true
	names := f.table(f.Listings+uint64(dir.listing.block), dir.listing.offset)
	for left > 0 {
		header := names.bytes(12)
		left -= int64(len(header))
		for range uint64(le.Uint32(header)) + 1 {
			fields := names.bytes(8)
			name := string(names.bytes(int(le.Uint16(fields[6:])) + 1))
			if left -= int64(len(fields) + len(name)); names.err != nil {
				return names.err
			}
			if left < 0 || len(name) > 256 || name == "." || name == ".." || strings.ContainsAny(name, "/\x00") {
				return errors.New("a folder's listing is not valid")
			}
			entry, err := f.inode(uint64(le.Uint32(header[4:])), le.Uint16(fields))
			if entry.Path = dir.Path + "/" + name; err == nil {
				err = visit(entry)
			}
			if err == nil && entry.Type == fs.ModeDir {
				err = f.walk(entry, walked, visit)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// The types of inode. Those between are devices, pipes and sockets.
const (
	basicFolder, basicFile, basicSymlink          = 1, 2, 3
	extendedFolder, extendedFile, extendedSymlink = 8, 9, 10
	lastType                                      = 14
)

func (f *FileSystem) inode(at uint64, offset uint16) (entry Entry, _ error) {
	const maxTarget = 4096
	t := f.table(f.Inodes+at, offset)
	var content *file
	switch kind := le.Uint16(t.bytes(16)); kind {
	case basicFolder:
		b := t.bytes(16)
		entry = Entry{Type: fs.ModeDir, listing: listing{le.Uint32(b), uint32(le.Uint16(b[8:])), le.Uint16(b[10:])}}
	case extendedFolder:
		b := t.bytes(24)
		entry = Entry{Type: fs.ModeDir, listing: listing{le.Uint32(b[8:]), le.Uint32(b[4:]), le.Uint16(b[18:])}}
	case basicFile:
		b := t.bytes(16)
		content = &file{next: uint64(le.Uint32(b)), fragment: le.Uint32(b[4:]), fragmentOffset: le.Uint32(b[8:]), left: uint64(le.Uint32(b[12:]))}
	case extendedFile:
		b := t.bytes(40)
		content = &file{next: le.Uint64(b), left: le.Uint64(b[8:]), fragment: le.Uint32(b[28:]), fragmentOffset: le.Uint32(b[32:])}
	case basicSymlink, extendedSymlink:
		size := le.Uint32(t.bytes(8)[4:])
		if size > maxTarget {
			return entry, errors.New("a symlink is too long")
		}
		entry = Entry{Type: fs.ModeSymlink, Link: string(t.bytes(int(size)))}
	default:
		if entry.Type = fs.ModeIrregular; kind == 0 || kind > lastType {
			return entry, cmp.Or(t.err, fmt.Errorf("an inode has the unknown type %d", kind))
		}
	}
	if content != nil {
		content.fs, content.blockSizes = f, t
		entry = Entry{Size: int64(min(content.left, math.MaxInt64)), Content: content}
	}
	return entry, t.err
}

// file is a run of whole blocks, and then perhaps a part of a shared one.
type file struct {
	fs                       *FileSystem
	blockSizes               *table
	next, left               uint64
	fragment, fragmentOffset uint32
	data                     []byte
}

func (r *file) Read(p []byte) (int, error) {
	if len(r.data) == 0 {
		if r.left == 0 {
			return 0, io.EOF
		}
		size := min(r.left, uint64(r.fs.BlockSize))
		data, err := r.nextBlock(size)
		if err != nil || uint64(len(data)) < size {
			return 0, cmp.Or(err, errors.New("a block is too short"))
		}
		r.data, r.left = data[:size], r.left-size
	}
	n := copy(p, r.data)
	r.data = r.data[n:]
	return n, nil
}

func (r *file) nextBlock(size uint64) ([]byte, error) {
	const noFragment = math.MaxUint32
	if size < uint64(r.fs.BlockSize) && r.fragment != noFragment {
		data, err := r.fs.fragment(r.fragment)
		return data[min(uint64(r.fragmentOffset), uint64(len(data))):], err
	}
	b := dataBlock(r.next, le.Uint32(r.blockSizes.bytes(4)))
	r.next += uint64(b.size)
	// A block of no size is a hole.
	if b.size == 0 {
		clear(r.fs.plain)
		return r.fs.plain, r.blockSizes.err
	}
	return r.fs.expand(b, r.fs.plain)
}

func (f *FileSystem) fragment(index uint32) ([]byte, error) {
	const entrySize, perBlock = 16, metadataBlockSize / 16
	var pointer [8]byte
	if err := f.readAt(pointer[:], f.FragmentsIndex+uint64(index/perBlock)*8); err != nil || index >= f.Fragments {
		return nil, cmp.Or(err, errors.New("a file's fragment does not exist"))
	}
	t := f.table(le.Uint64(pointer[:]), uint16(index%perBlock*entrySize))
	entry := t.bytes(entrySize)
	if t.err != nil {
		return nil, t.err
	}
	return f.shared(dataBlock(le.Uint64(entry), le.Uint32(entry[8:])), f.BlockSize)
}
