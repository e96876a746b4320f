package extract

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"

	"github.com/gpucompat/gpucompat/extract/facts"
	"github.com/gpucompat/gpucompat/extract/internal/elfstream"
)

// A Java library carries its native libraries in its jar, and unpacks them when it starts. The directory
// of a zip archive comes last, so archive/zip cannot read one from a stream. This file goes by the
// header that stands before each member instead, as section 4.3.7 of PKWARE's APPNOTE.TXT describes it.

const (
	memberMagic      = "PK\x03\x04"
	memberHeaderSize = 30

	// sizesFollow is the flag of a member whose sizes come after its content, as Java writes them.
	sizesFollow = 1 << 3
	// sizeInExtra stands for a size of 4 GiB or more.
	sizeInExtra = 1<<32 - 1

	methodStored  = 0
	methodDeflate = 8

	// archiveBuffer holds a member's header with the longest name, or an ELF file's headers.
	archiveBuffer = 128 << 10
	// maxArchiveDepth reaches the jars in an application's own jar or war.
	maxArchiveDepth = 2
	maxMembers      = 1024
	maxMemberName   = 1024
	// maxExpansion bounds what is unpacked, as a multiple of the archive's size. Libraries come to 3 to 10.
	maxExpansion = 64
)

var errArchiveLimit = errors.New("it unpacks to more than is read of an archive")

// isArchiveName leaves out wheels, which do nothing until they are installed.
func isArchiveName(name string) bool {
	return slices.Contains([]string{".jar", ".war", ".zip"}, path.Ext(name))
}

// archiveLevel has the buffers for one depth of archives.
type archiveLevel struct {
	stored, content *bufio.Reader
	inflater        io.ReadCloser
}

// archive is the state of one pass over an archive and those in it.
type archive struct {
	*Reader
	members map[string]*Facts
	// room is how much more may be unpacked.
	room int64
}

// readArchive returns the libraries in an archive as its Members, if one of them bears on GPUs.
func (r *Reader) readArchive(size int64, src io.Reader) (*Facts, error) {
	a := &archive{Reader: r, members: map[string]*Facts{}, room: size * maxExpansion}
	source := &watchedReader{src: io.LimitReader(src, size)}
	err := a.walk(source, "", 0)
	if source.err != nil {
		return nil, source.err
	}

	read := &Facts{Size: size*maxExpansion - a.room}
	for _, member := range a.members {
		if b := member.Binary; len(b.Fatbins)+len(b.BareCode)+len(b.Mentions) > 0 || b.Sign != "" || linksToCUDA(b.Needed) {
			read.Members = a.members
		}
	}

	switch {
	case errors.Is(err, errArchiveLimit):
		read.Problem = err.Error()
	case err != nil:
		read.Problem = "it is a damaged zip archive"
	case read.Size == 0 && read.Members == nil:
		return nil, nil
	}
	return read, nil
}

func linksToCUDA(needed []string) bool { return slices.ContainsFunc(needed, elfstream.IsNVIDIALibrary) }

// walk reads the members of one archive, and names them after a prefix.
func (a *archive) walk(src io.Reader, prefix string, depth int) error {
	level := &a.archives[depth]
	if level.stored == nil {
		level.stored, level.content = bufio.NewReaderSize(nil, archiveBuffer), bufio.NewReaderSize(nil, archiveBuffer)
		level.inflater = flate.NewReader(level.stored)
	}
	level.stored.Reset(src)

	for {
		member, err := nextMember(level.stored)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}

		// The end of a member without a size is found by the next header, with no need to unpack it.
		var stored io.Reader = level.stored
		rest := &io.LimitedReader{R: level.stored, N: member.storedSize}
		if member.storedSize > 0 {
			stored = rest
		}

		isNested := isArchiveName(member.name) && depth+1 < maxArchiveDepth
		if (isNested || IsLibraryName(member.name)) && member.canBeRead() {
			if err := a.readMember(member, stored, prefix, depth); err != nil {
				return err
			}
		}
		if _, err := level.stored.Discard(int(rest.N)); err != nil {
			return unexpectedEOF(err)
		}
	}
}

func (a *archive) readMember(member memberHeader, stored io.Reader, prefix string, depth int) error {
	level := &a.archives[depth]
	if member.method == methodDeflate {
		// This inflater reads no further than the end of its data.
		if err := level.inflater.(flate.Resetter).Reset(stored, nil); err != nil {
			return err
		}
		stored = &chargedReader{src: level.inflater, room: &a.room}
	}

	name := prefix + member.name
	if isArchiveName(name) {
		return a.walk(stored, name+facts.ArchiveMark+"/", depth+1)
	}

	// A second buffer would read past the end of a member that is stored without its size.
	content, isBuffered := stored.(*bufio.Reader)
	if !isBuffered {
		content = level.content
		content.Reset(stored)
	}
	head, err := content.Peek(archiveBuffer / 2)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if !bytes.HasPrefix(head, []byte(elfstream.Magic)) {
		return nil
	}
	if len(a.members) == maxMembers {
		return errArchiveLimit
	}

	size := member.size
	if size == 0 {
		size = elfstream.SizeByHeaders(head)
	}
	read, err := a.readELF("/"+name, size, content)
	if read != nil && read.Binary != nil {
		a.members[name] = read
	}
	return unexpectedEOF(err)
}

// memberHeader has sizes of 0 where it does not state them.
type memberHeader struct {
	name             string
	method           uint16
	size, storedSize int64
}

// canBeRead is false of a name that leads out of the archive, and of other compressions than Java's.
func (m memberHeader) canBeRead() bool {
	isPlainName := fs.ValidPath(m.name) && len(m.name) <= maxMemberName && !strings.Contains(m.name, "\x00")
	return isPlainName && (m.method == methodDeflate || m.method == methodStored)
}

// nextMember reads up to the content of the next member. Its error is io.EOF if there is none.
func nextMember(stored *bufio.Reader) (memberHeader, error) {
	for {
		if _, err := stored.Peek(memberHeaderSize); err != nil {
			return memberHeader{}, err
		}

		// Peek and Discard cannot fail within what is buffered.
		data, _ := stored.Peek(stored.Buffered())
		if at := bytes.Index(data, []byte(memberMagic)); at != 0 {
			if at < 0 {
				at = len(data) - len(memberMagic)
			}
			_, _ = stored.Discard(at)
			continue
		}

		le := binary.LittleEndian
		version, flags := le.Uint16(data[4:]), le.Uint16(data[6:])
		member := memberHeader{method: le.Uint16(data[8:])}
		if storedSize := le.Uint32(data[18:]); flags&sizesFollow == 0 && storedSize != sizeInExtra {
			member.storedSize, member.size = int64(storedSize), int64(le.Uint32(data[22:]))
		}
		nameEnd, extraSize := memberHeaderSize+int(le.Uint16(data[26:])), int(le.Uint16(data[28:]))

		// Compressed bytes spell the magic by chance, but hardly with a version of the format after it.
		const maxVersion = 63
		if version > maxVersion {
			_, _ = stored.Discard(1)
			continue
		}

		data, err := stored.Peek(nameEnd)
		if err != nil {
			return memberHeader{}, err
		}
		member.name = string(data[memberHeaderSize:])
		_, err = stored.Discard(nameEnd + extraSize)
		return member, err
	}
}

// watchedReader tells an error of the source from a fault in what it holds.
type watchedReader struct {
	src io.Reader
	err error
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.src.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		w.err = err
	}
	return n, err
}

// chargedReader fails once the room that it shares with others is used up.
type chargedReader struct {
	src  io.Reader
	room *int64
}

func (c *chargedReader) Read(p []byte) (int, error) {
	if *c.room < 0 {
		return 0, errArchiveLimit
	}
	n, err := c.src.Read(p)
	*c.room -= int64(n)
	return n, err
}
