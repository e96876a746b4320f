// Package squashfs walks a squashfs 4.0 file system in bounded memory. It
// trusts no size or offset in the file, and expands only the blocks that are read.
package squashfs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"time"
)

const (
	magic        = "hsqs"
	majorVersion = 4

	minBlockSize = 4 << 10
	maxBlockSize = 1 << 20
)

var le = binary.LittleEndian

// HasMagic tells a squashfs file by its first bytes.
func HasMagic(head []byte) bool { return bytes.HasPrefix(head, []byte(magic)) }

type superblock struct {
	_              [2]uint32 // magic, number of inodes
	Time           uint32
	BlockSize      uint32
	Fragments      uint32
	Compression    uint16
	_              [3]uint16 // logarithm of BlockSize, flags, number of IDs
	Major          uint16
	_              uint16    // minor version
	Root           uint64    // the inode's block, and in the low 16 bits its offset there
	Used           uint64    // the size without padding
	_              [2]uint64 // where the IDs and the extended attributes start
	Inodes         uint64    // where the inode table starts
	Listings       uint64    // where the directory table starts
	FragmentsIndex uint64    // where the pointers into the fragment table start
	_              uint64    // where the export table starts
}

func (s superblock) valid() bool {
	return s.Major == majorVersion && s.BlockSize >= minBlockSize && s.BlockSize <= maxBlockSize
}

// FileSystem is not safe for concurrent use.
type FileSystem struct {
	superblock
	src   io.ReaderAt
	codec codec

	// Buffers for one block, before and after decompression.
	stored, plain []byte

	cached     map[block][]byte
	cachedSize int
}

// Created is when the file system was made. It is zero where a reproducible build has left that out.
func (f *FileSystem) Created() time.Time {
	if f.Time == 0 {
		return time.Time{}
	}
	return time.Unix(int64(f.Time), 0).UTC()
}

// Open checks the superblock of a file system that has size bytes.
func Open(src io.ReaderAt, size int64) (*FileSystem, error) {
	var super superblock
	raw := make([]byte, binary.Size(super))
	if n, _ := src.ReadAt(raw, 0); n < len(raw) || !HasMagic(raw) {
		return nil, errors.New("it has no squashfs superblock")
	}
	if _, err := binary.Decode(raw, le, &super); err != nil || !super.valid() {
		return nil, errors.New("its superblock is not that of squashfs 4")
	}
	if super.Used > uint64(size) {
		return nil, errors.New("the file is cut short")
	}

	codec, err := newCodec(super.Compression)
	if err != nil {
		return nil, err
	}

	return &FileSystem{
		superblock: super,
		src:        src,
		codec:      codec,
		stored:     make([]byte, max(super.BlockSize, metadataBlockSize)),
		plain:      make([]byte, super.BlockSize),
		cached:     map[block][]byte{},
	}, nil
}
