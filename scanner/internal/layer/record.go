// Package layer streams one layer into a record that depends on that layer
// alone.
package layer

import (
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/gpucompat/gpucompat/extract"
)

// Kind is the type of an entry.
type Kind uint8

// A device or a pipe is a File without facts: it only hides what lies below.
const (
	File Kind = iota
	Dir
	Symlink
	Hardlink
	// Whiteout removes its path from the lower layers.
	Whiteout
	// Opaque removes its path's children from the lower layers.
	Opaque
)

// Entry is one path of a layer.
type Entry struct {
	// Path is clean and absolute.
	Path  string
	Kind  Kind
	Link  string
	Facts *extract.Facts
}

// Record is all that is kept of a layer.
type Record struct {
	Entries []Entry
	// Digest is of the bytes as stored, and DiffID of the plain tar. Each is
	// empty unless it was computed.
	Digest, DiffID string
	Usage          Usage
}

// Builder makes a Record from entries in the order of the archive.
type Builder struct {
	Budget *Budget
	Record Record
	files  extract.Reader
}

// Add records an entry. Only a regular file has a size and content.
func (b *Builder) Add(name string, kind Kind, link string, size int64, content io.Reader) error {
	if len(name) > maxPath || len(link) > maxPath {
		return &LimitError{fmt.Sprintf("a path is longer than %d bytes", maxPath)}
	}
	if err := b.spend(Usage{Entries: 1, Bytes: size, Kept: int64(len(name) + len(link))}); err != nil {
		return err
	}
	// The link can be a slice of a large PAX header, which must not stay alive.
	entry := Entry{Path: path.Clean("/" + name), Kind: kind, Link: strings.Clone(link)}
	dir, base := path.Split(entry.Path)
	hidden, isWhiteout := strings.CutPrefix(base, ".wh.")
	switch {
	case base == ".wh..wh..opq":
		entry = Entry{Path: path.Clean(dir), Kind: Opaque}
	case base == "", isWhiteout && (hidden == "" || hidden == "." || hidden == ".."):
		return nil
	case isWhiteout:
		entry = Entry{Path: dir + hidden, Kind: Whiteout}
	case kind == File && content != nil:
		var err error
		if entry.Facts, err = b.files.Read(entry.Path, size, content); err != nil {
			return fmt.Errorf("reading %s: %w", entry.Path, err)
		}
	}
	b.Record.Entries = append(b.Record.Entries, entry)
	return b.spend(Usage{Kept: weight(entry.Facts)})
}

func (b *Builder) spend(u Usage) error {
	b.Record.Usage.add(u)
	return b.Budget.Spend(u)
}

// weight estimates the memory that facts hold on to.
func weight(facts *extract.Facts) int64 {
	if facts == nil {
		return 0
	}
	const perItem = 32
	total := 64 + len(facts.Text)
	for key, value := range facts.Values {
		total += perItem + len(key) + len(value)
	}
	if b := facts.Binary; b != nil {
		total += 8*perItem + len(b.SOName) + perItem*len(b.Cubins)
		for _, list := range [][]string{b.Needed, b.RPath, b.RunPath, b.Mentions, b.ArchList} {
			for _, text := range list {
				total += perItem + len(text)
			}
		}
		for _, group := range b.Fatbins {
			total += perItem * (3 + len(group.Targets))
		}
	}
	return int64(total)
}
