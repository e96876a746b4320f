// Package cache stores values by digest in a folder that several processes
// can share. It takes no locks, which NFS may not honour: an entry is written
// under a name of its own and renamed. Any fault is a miss.
package cache

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/gpucompat/gpucompat/extract"
)

// layoutVersion rises when a stored type changes. The extractor's version
// covers changes of meaning.
const layoutVersion = 2

const (
	maxEntrySize = 1 << 30
	maxInMemory  = 128 << 20
	// abandonedAfter is when a temporary file can only be a killed writer's.
	abandonedAfter = time.Hour
)

var (
	currentFolder = fmt.Sprintf("v%d-%d", layoutVersion, extract.Version)
	folderPattern = regexp.MustCompile(`^v\d+-\d+$`)
	keyPattern    = regexp.MustCompile(`^[a-z]+-sha(256|512)-[0-9a-f]{64,128}$`)
	temporaryEnd  = regexp.MustCompile(`^[A-Z2-7]{26,}\.tmp$`)
)

// Cache is a folder of entries. What cannot be written there is kept in memory,
// so that one run never fetches a layer twice. A nil Cache stores nothing.
type Cache struct {
	dir    string
	claims sync.Map

	mutex      sync.Mutex
	memory     map[string][]byte
	memorySize int
}

// New opens nothing yet. With an empty dir, entries last for this run only.
func New(dir string) *Cache { return &Cache{dir: dir, memory: map[string][]byte{}} }

func (c *Cache) path(kind, digest string) (string, bool) {
	key := kind + "-" + strings.Replace(digest, ":", "-", 1)
	if c == nil || !keyPattern.MatchString(key) {
		return "", false
	}
	return filepath.Join(c.dir, currentFolder, key), true
}

// checksum ties the content to its name, so that a renamed entry is a miss too.
func checksum(name string, payload []byte) []byte {
	sum := sha256.New()
	sum.Write([]byte(currentFolder + "/" + filepath.Base(name)))
	sum.Write(payload)
	return sum.Sum(nil)
}

func (c *Cache) load(name string) []byte {
	c.mutex.Lock()
	data := c.memory[name]
	c.mutex.Unlock()
	if data != nil || c.dir == "" {
		return data
	}
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > maxEntrySize {
		return nil
	}
	// Pruning goes by the time of last use, and access times are often off.
	_ = os.Chtimes(name, time.Time{}, time.Now())
	data, _ = os.ReadFile(name)
	return data
}

// Claim lets one goroutine at a time look a digest up and fetch it, so that the
// others find it stored. The empty digest is no one else's concern.
func (c *Cache) Claim(ctx context.Context, digest string) (release func(), _ error) {
	for c != nil && digest != "" {
		released := make(chan struct{})
		holder, taken := c.claims.LoadOrStore(digest, released)
		if !taken {
			return func() {
				c.claims.Delete(digest)
				close(released)
			}, nil
		}
		select {
		case <-holder.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return func() {}, nil
}

// Get returns the stored value, or nil.
func Get[T any](c *Cache, kind, digest string) *T {
	name, ok := c.path(kind, digest)
	if !ok {
		return nil
	}
	data := c.load(name)
	if len(data) < sha256.Size || !bytes.Equal(data[:sha256.Size], checksum(name, data[sha256.Size:])) {
		return nil
	}
	decoder, err := zstd.NewReader(bytes.NewReader(data[sha256.Size:]), zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil
	}
	defer decoder.Close()
	value := new(T)
	if gob.NewDecoder(decoder).Decode(value) != nil {
		return nil
	}
	return value
}

// Put stores a value if it can.
func Put[T any](c *Cache, kind, digest string, value *T) {
	name, ok := c.path(kind, digest)
	if !ok {
		return
	}
	var payload bytes.Buffer
	encoder, err := zstd.NewWriter(&payload, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<18))
	if err != nil || errors.Join(gob.NewEncoder(encoder).Encode(value), encoder.Close()) != nil {
		return
	}
	data := append(checksum(name, payload.Bytes()), payload.Bytes()...)
	if c.dir != "" && write(name, data) == nil {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.memorySize+len(data) <= maxInMemory {
		c.memory[name] = data
		c.memorySize += len(data)
	}
}

// write leaves it to the umask who shares the cache.
func write(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	temporary := name + "." + rand.Text() + ".tmp"
	err := os.WriteFile(temporary, data, 0o666)
	if err == nil {
		err = os.Rename(temporary, name)
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}

// Entry is one stored file.
type Entry struct {
	Path     string
	Size     int64
	LastUsed time.Time
	// Stale entries are of no use to this version.
	Stale bool
}

// List returns only files that a cache wrote, so that pruning a wrongly named
// folder removes nothing else.
func List(dir string) ([]Entry, error) {
	folders, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var entries []Entry
	for _, folder := range folders {
		if !folder.IsDir() || !folderPattern.MatchString(folder.Name()) {
			continue
		}
		files, listErr := os.ReadDir(filepath.Join(dir, folder.Name()))
		err = errors.Join(err, listErr)
		for _, file := range files {
			key, end, temporary := strings.Cut(file.Name(), ".")
			ours := file.Type().IsRegular() && keyPattern.MatchString(key) && (!temporary || temporaryEnd.MatchString(end))
			if info, err := file.Info(); err == nil && ours {
				stale := folder.Name() != currentFolder || temporary && time.Since(info.ModTime()) > abandonedAfter
				entries = append(entries, Entry{filepath.Join(dir, folder.Name(), file.Name()), info.Size(), info.ModTime(), stale})
			}
		}
	}
	return entries, err
}
