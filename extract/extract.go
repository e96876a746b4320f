// Package extract turns the bytes of one file into facts: device code, linkage,
// symbols and build metadata. It reads forwards only, in bounded memory, and knows no
// registry and no GPU.
package extract

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"

	"github.com/gpucompat/gpucompat/extract/facts"
	"github.com/gpucompat/gpucompat/extract/internal/elfstream"
	"github.com/gpucompat/gpucompat/extract/internal/symbols"
	"github.com/gpucompat/gpucompat/extract/shell"
)

// Version rises whenever the same bytes would give other facts, so that stored
// facts of an older version are read again.
const Version = 7

// Facts is what one file yields.
type Facts struct {
	Binary *facts.Binary
	// Symbols goes with a Binary that has dynamic ones.
	Symbols *Symbols
	// DamagedPart goes with a Binary that has Damage.
	DamagedPart Part `json:",omitempty"`
	// Size is that of a Binary's file. For an archive it is how much was unpacked.
	Size int64
	// Members are the libraries in an archive, by their path in it.
	Members map[string]*Facts `json:",omitempty"`
	// Text is a package manager's or the loader's file, cut down to the parts
	// that are needed later. That also drops URLs, which can hold tokens.
	Text []byte
	// Values are the settings in a build record or header.
	Values map[string]string
	// Preloads marks Python code that may load libraries itself.
	Preloads bool
	// CallsPreload marks Python code that calls onnxruntime.preload_dlls. Modules are those that it imports.
	CallsPreload bool    `json:",omitempty"`
	Modules      Modules `json:",omitempty"`
	// Script is what bears on a start, of a script or of a file of settings that stands for one.
	Script *shell.Script
	// StartsOthers marks Python code outside any package that may hand over to another Python.
	StartsOthers bool
	// Problem says why a file could not be used.
	Problem string
	// OtherFormat marks a healthy file that may have a library's name and is none for
	// this system, such as a linker script.
	OtherFormat bool
	// ByName has the facts that depend on a name which the file does not have itself. See Under.
	ByName map[string]*Facts
}

// Part says where a binary is damaged.
type Part uint8

// The parts.
const (
	// DeviceCode shows that the file is meant for a GPU, even if no fatbin of it can be read.
	DeviceCode Part = iota + 1
	OtherPart
)

// IsIncomplete is true of stored facts that describe damage without its DamagedPart, as
// those of earlier releases do. Their file must be read again. f may be nil.
func (f *Facts) IsIncomplete() bool {
	return f != nil && f.Binary != nil && f.Binary.Damage != "" && f.DamagedPart == 0
}

// Only the scanner reads these, and their fields and methods may change.
type (
	// Symbols is what a binary defines and imports.
	Symbols = symbols.Table
	// Import is one symbol that it needs.
	Import = symbols.Import
)

// Reader reuses its buffers from file to file. The zero value is ready, and is
// not safe for concurrent use.
type Reader struct {
	// KeepScripts keeps Apptainer's and enroot's start-up files whole, since each can use any
	// variable of the others. They can hold secrets, so such facts must not be stored.
	KeepScripts bool

	elf      elfstream.Reader
	text     bytes.Buffer
	head     [headSize]byte
	archives [maxArchiveDepth]archiveLevel
}

// headSize is enough to tell formats apart, past a linker script's first comment.
const headSize = 1024

// Read returns the facts in a file, or nil if it has none. The name is the
// file's absolute path in the image. A damaged file is no error: errors come
// from src.
func (r *Reader) Read(name string, size int64, src io.Reader) (*Facts, error) {
	if r.KeepScripts && isLaunchersScript(name) {
		return r.readScript(name, size, src, wholeScript)
	}
	if path.Ext(name) == ".py" && !isInstalledModule(name) && !settingFiles[path.Base(name)] {
		return r.readScript(name, size, src, pythonProgram)
	}
	if kind := metadataKindOf(name); kind != nil {
		return r.readMetadata(kind, size, src)
	}

	head := r.head[:min(max(size, 0), headSize)]
	if _, err := io.ReadFull(src, head); err != nil {
		return nil, unexpectedEOF(err)
	}
	whole := func() io.Reader { return io.MultiReader(bytes.NewReader(head), src) }

	switch {
	case bytes.HasPrefix(head, []byte(elfstream.Magic)):
		return r.readELF(name, size, whole())
	case IsLibraryName(name):
		return notALibrary(name, head), nil
	case bytes.HasPrefix(head, []byte(elfstream.FatbinMagic)), path.Ext(name) == ".ptx" && !isLFSPointer(head):
		return r.readLooseCode(size, whole())
	case isArchiveName(name) && bytes.Contains(head, []byte(memberMagic)):
		return r.readArchive(size, whole())
	case enginePrefix(name, head) >= 0:
		return readEngine(enginePrefix(name, head), size, whole())
	case isProgramOrCubin(name) && lostContent(head) != "":
		return &Facts{Problem: lostContent(head)}, nil
	case hasShebang(head) || isSourcedByName(name) || startsWithExports(head):
		return r.readScript(name, size, whole(), reducedScript)
	case !isNameless(name) || size == 0:
		return nil, nil
	case IsHashName(name) && isOtherFormat(head):
		return &Facts{OtherFormat: true}, nil
	case bytes.IndexByte(head, 0) < 0:
		return r.readNamelessText(name, size, whole())
	}
	return nil, nil
}

func (r *Reader) readELF(name string, size int64, src io.Reader) (*Facts, error) {
	isHash := IsHashName(name)
	mayBeLibrary := isHash || IsLibraryName(name)
	if isHash {
		name = elfstream.AnyName
	}

	contents, err := r.elf.Read(name, size, src)
	switch {
	case err != nil:
		return nil, err
	case contents.Binary == nil && mayBeLibrary:
		return &Facts{OtherFormat: true}, nil
	case contents.Binary == nil:
		return nil, nil
	}

	return factsOfBinary(contents, size), nil
}

func (r *Reader) readLooseCode(size int64, src io.Reader) (*Facts, error) {
	contents, err := r.elf.ReadLoose(size, src)
	if err != nil || contents.Binary == nil {
		return nil, err
	}
	return factsOfBinary(contents, size), nil
}

func factsOfBinary(contents elfstream.Contents, size int64) *Facts {
	read := &Facts{Binary: contents.Binary, Symbols: contents.Symbols, Size: size}
	if contents.HasDamagedFatbin {
		read.DamagedPart = DeviceCode
	} else if contents.Binary.Damage != "" {
		read.DamagedPart = OtherPart
	}

	if len(contents.ByName) > 0 {
		read.ByName = map[string]*Facts{}
	}
	for pattern, binary := range contents.ByName {
		read.ByName[pattern] = &Facts{Binary: binary}
	}
	return read
}

func (r *Reader) readMetadata(kind *metadataKind, size int64, src io.Reader) (*Facts, error) {
	if size > kind.limit && !kind.headOnly {
		return &Facts{Problem: fmt.Sprintf("it is larger than the limit of %d KiB for its kind", kind.limit>>10)}, nil
	}

	r.text.Reset()
	text, err := r.readTextUpTo(min(size, kind.limit), src)
	if err != nil {
		return nil, err
	}
	return kind.factsOf(text), nil
}

func (r *Reader) readNamelessText(name string, size int64, src io.Reader) (*Facts, error) {
	// No kind is larger, and one that is read in part would pass for whole.
	if size > fileList {
		return nil, nil
	}

	r.text.Reset()
	start, err := r.readTextUpTo(min(size, smallFile), src)
	if err != nil {
		return nil, err
	}
	return readNameless(name, start, func() ([]byte, error) { return r.readTextUpTo(size, src) })
}

// readTextUpTo fills the buffer until it has size bytes, and returns them all.
func (r *Reader) readTextUpTo(size int64, src io.Reader) ([]byte, error) {
	missing := size - int64(r.text.Len())
	r.text.Grow(int(missing) + bytes.MinRead)
	if _, err := io.CopyN(&r.text, src, missing); err != nil {
		return nil, unexpectedEOF(err)
	}
	return r.text.Bytes(), nil
}

func unexpectedEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
