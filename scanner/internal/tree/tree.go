// Package tree merges layer records into the file system that a container
// would see.
package tree

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract"
	"github.com/gpucompat/gpucompat/scanner/internal/layer"
)

const (
	// maxHops is Linux's limit on the symlinks in one lookup.
	maxHops = 40
	// maxSteps bounds the names that the links of one lookup may expand to.
	maxSteps = 2048
	// maxImplied bounds the folders that have no entry of their own.
	maxImplied = layer.MaxEntries / 2
)

// Node is a file, folder or symlink.
type Node struct {
	Name  string
	Link  string
	Facts *extract.Facts
	Layer int32
	Kind  layer.Kind

	parent   *Node
	children map[string]*Node
}

// Path is the node's real path.
func (n *Node) Path() string {
	var names []string
	for ; n.parent != nil; n = n.parent {
		names = append(names, n.Name)
	}
	slices.Reverse(names)
	return "/" + strings.Join(names, "/")
}

// Parent is nil for the root.
func (n *Node) Parent() *Node { return n.parent }

// Children are sorted by name.
func (n *Node) Children() []*Node {
	return slices.SortedFunc(maps.Values(n.children), func(a, b *Node) int { return strings.Compare(a.Name, b.Name) })
}

// Tree is a merged file system.
type Tree struct {
	root    *Node
	implied int
}

// Merge applies the records from the lowest layer up.
func Merge(records []*layer.Record) (*Tree, error) {
	t := &Tree{root: &Node{Kind: layer.Dir}}
	for i, record := range records {
		t.apply(record.Entries, int32(i))
		if t.implied > maxImplied {
			return nil, &layer.LimitError{What: fmt.Sprintf("the image's paths imply more than %d folders", maxImplied)}
		}
	}
	return t, nil
}

func (t *Tree) apply(entries []layer.Entry, index int32) {
	// A layer can link to a lower file and delete that file's old name too.
	lower := map[string]*Node{}
	for _, e := range entries {
		if e.Kind == layer.Hardlink {
			lower[e.Link] = t.lstat(e.Link)
		}
	}
	t.applyWhiteouts(entries)
	for _, e := range entries {
		if e.Kind == layer.Whiteout || e.Kind == layer.Opaque || t.implied > maxImplied {
			continue
		}
		node := &Node{Name: path.Base(e.Path), Kind: e.Kind, Link: e.Link, Facts: e.Facts, Layer: index}
		if e.Kind == layer.Hardlink {
			bind(node, cmp.Or(t.lstat(e.Link), lower[e.Link]))
		}
		parent := t.walk(t.root, path.Dir(e.Path), true)
		if parent == nil {
			continue
		}
		if old := parent.children[node.Name]; old == nil || old.Kind != layer.Dir || node.Kind != layer.Dir {
			parent.adopt(node)
		}
	}
}

// bind gives a hard link its target's content now, so that it outlives the
// target's name.
func bind(link, target *Node) {
	if target == nil || target.Kind == layer.Dir {
		link.Kind, link.Link, link.Facts = layer.File, "", &extract.Facts{Problem: "it is a hard link to a file that the image lacks"}
		return
	}
	link.Kind, link.Link, link.Facts = target.Kind, target.Link, target.Facts
}

// applyWhiteouts comes before the layer's entries: whiteouts touch lower
// layers only, wherever they sit in the archive.
func (t *Tree) applyWhiteouts(entries []layer.Entry) {
	if !slices.ContainsFunc(entries, func(e layer.Entry) bool { return e.Kind == layer.Whiteout || e.Kind == layer.Opaque }) {
		return
	}
	// A folder of this layer replaces a lower symlink. Its whiteouts must not
	// reach through that link.
	for _, e := range entries {
		if e.Kind == layer.Dir {
			if old := t.lstat(e.Path); old != nil && old.Kind == layer.Symlink {
				delete(old.parent.children, old.Name)
			}
		}
	}
	for _, e := range entries {
		switch e.Kind {
		case layer.Whiteout:
			if old := t.lstat(e.Path); old != nil {
				delete(old.parent.children, old.Name)
			}
		case layer.Opaque:
			if dir := t.Stat(e.Path); dir != nil {
				dir.children = nil
			}
		default:
		}
	}
}

func (n *Node) adopt(child *Node) {
	if n.children == nil {
		n.children = map[string]*Node{}
	}
	child.parent, n.children[child.Name] = n, child
}

// Stat follows symlinks, within the image. It returns nil if nothing is there.
func (t *Tree) Stat(name string) *Node { return t.walk(t.root, name, false) }

// Follow resolves a node if it is a symlink.
func (t *Tree) Follow(n *Node) *Node {
	if n.Kind != layer.Symlink {
		return n
	}
	return t.walk(n.parent, n.Name, false)
}

func (t *Tree) lstat(name string) *Node {
	dir, base := path.Split(path.Clean("/" + name))
	if parent := t.Stat(dir); parent != nil {
		return parent.children[base]
	}
	return nil
}

// walk resolves name from at. With mkdir, it makes every part a folder.
func (t *Tree) walk(at *Node, name string, mkdir bool) *Node {
	hops := 0
	for steps := 0; name != ""; steps++ {
		var part string
		part, name, _ = strings.Cut(name, "/")
		next := at.children[part]
		switch {
		case steps > maxSteps || hops > maxHops || at.Kind != layer.Dir:
			return nil
		case part == "" || part == ".":
		case part == "..":
			at = cmp.Or(at.parent, at)
		case next != nil && next.Kind == layer.Symlink:
			hops++
			if path.IsAbs(next.Link) {
				at = t.root
			}
			if name = next.Link + "/" + name; name == "/" && next.Link == "" {
				return nil
			}
		case mkdir && (next == nil || next.Kind != layer.Dir):
			t.implied++
			dir := &Node{Name: strings.Clone(part), Kind: layer.Dir}
			at.adopt(dir)
			at = dir
		case next == nil:
			return nil
		default:
			at = next
		}
	}
	return at
}

// Walk visits every node below the root in the order of their paths, without
// following symlinks.
func (t *Tree) Walk(visit func(*Node)) {
	pending := t.root.Children()
	slices.Reverse(pending)
	for len(pending) > 0 {
		node := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		visit(node)
		if len(node.children) > 0 {
			children := node.Children()
			slices.Reverse(children)
			pending = append(pending, children...)
		}
	}
}

// maxGlobWork bounds one glob, which symlink cycles could make exponential.
const maxGlobWork = 100_000

// Glob returns what an absolute shell pattern matches, with symlinks followed.
func (t *Tree) Glob(pattern string) []*Node {
	matches, work := []*Node{t.root}, 0
	for part := range strings.SplitSeq(pattern, "/") {
		var next []*Node
		for _, dir := range matches {
			if !strings.ContainsAny(part, "*?[") {
				next = append(next, t.walk(dir, part, false))
				continue
			}
			if work += len(dir.children) + 1; work > maxGlobWork {
				break
			}
			for _, child := range dir.Children() {
				if matched, _ := path.Match(part, child.Name); matched {
					next = append(next, t.Follow(child))
				}
			}
		}
		matches = slices.DeleteFunc(next, func(n *Node) bool { return n == nil })
	}
	return matches
}
