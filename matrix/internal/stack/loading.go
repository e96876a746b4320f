package stack

import (
	"cmp"
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Loading is what a member loads, and what it then lacks. Package startup fills it in.
type Loading struct {
	// Links holds what each file of a part loads, directly or not. Opened holds
	// what its imported files load, and what it opens at run time.
	Links  map[*inventory.File][]*Link
	Opened []*Link
	// Excused holds the faults that are in neither, because a guess takes them to be harmless.
	Excused []ExcusedFault

	// DamagedLinks are damaged files that it cannot load without, and that would
	// not count otherwise: its own helpers, and peripheral libraries.
	DamagedLinks []*inventory.File
	// Assumed names the libraries that its code is taken to load itself.
	Assumed []string
	// Libcuda is set if the member's own search path leads to another driver than its environment's.
	Libcuda *LibcudaSearch
}

// AllLinks returns what any part of the member loads or opens.
func (m *Member) AllLinks() []*Link {
	links := slices.Clone(m.Opened)
	for _, part := range m.Parts {
		for _, file := range part.Files {
			links = append(links, m.Links[file]...)
		}
	}
	return links
}

// Loads reports whether the member loads a library that is part of some releases of CUDA.
func (m *Member) Loads(library version.Requirement) bool {
	return slices.ContainsFunc(m.AllLinks(), func(link *Link) bool {
		return link.Copy != nil && library.Matches(link.Known.Name, link.Copy.CUDA)
	})
}

// Link is a library that a member loads, or looks for in vain, or that lacks a symbol.
type Link struct {
	SOName string
	// Known is the library's data. For a fault in a plain library it is the member's.
	Known *knowledge.Component
	// Copy is nil if the library is missing, or if Symbols or IsStackRefused is set.
	Copy *Component
	// From is the file that asks for it.
	From *inventory.File

	// Need is the weakest on the way from the member.
	Need knowledge.Need
	// Fatal is set if the asking part cannot load at all without it.
	Fatal bool
	// AtImport is set if importing the member then fails, so that it cannot fall back.
	AtImport bool

	// Symbols is what From lacks, although its libraries are there.
	Symbols *SymbolFault
	// IsStackRefused is set if From asks for an executable stack, and does not get one.
	IsStackRefused bool
	// IsPlain marks a missing library that the data does not know, such as libgomp.
	// Elsewhere has its copies that the loader does not reach.
	IsPlain   bool
	Elsewhere []*inventory.File

	// Others are the copies that this one hides. For a missing library, they are
	// copies elsewhere in the image.
	Others []*Component
	// Preload is what the user must do first to bring it in.
	Preload Preload
	// NeedsActivation is set if only an entrypoint or conda's activation puts it within reach.
	NeedsActivation bool
}

// IsFault is true of a link that stands for something missing.
func (l *Link) IsFault() bool { return l.Copy == nil }

// IsPlainFault is true of any fault but a missing GPU library.
func (l *Link) IsPlainFault() bool { return l.Symbols != nil || l.IsPlain || l.IsStackRefused }

// Lacks names the library, the first symbol or the symbol version that a fault is about.
func (l *Link) Lacks() string {
	switch {
	case l.IsStackRefused:
		return "an executable stack"
	case l.Symbols == nil:
		return l.SOName
	case l.Symbols.Unreadable != nil:
		return "a readable symbol table"
	}
	return cmp.Or(l.Symbols.Import.Symbol, l.Symbols.Import.Version)
}

// ExcusedFault is a fault that does not count, with the name and the reason of the guess that says so.
type ExcusedFault struct {
	*Link
	Guess, Reason string
}

// Preload is what the user must do first, so that a library is found. Either is enough.
type Preload struct {
	Import *Component
	Call   string
}

// SymbolFault is why a file whose libraries are all there still does not load.
type SymbolFault struct {
	// Unreadable is a file whose symbols are not known. The rest is then unset.
	Unreadable *inventory.File

	// Import is the first thing that it lacks, and Count how many the same copy lacks.
	Import *inventory.Import
	Count  int
	// Deferred is set if a program starts, and fails only when it calls the symbol.
	Deferred bool

	// Copy is the library that should define it, or nil if that cannot be told.
	// Component is the software that the copy belongs to, or nil for a plain library.
	Copy      *inventory.File
	Component *Component
	// Suspect is, without a Copy, the only library that could have defined it, or nil.
	Suspect *inventory.File
	// Setting is what led the loader to the copy, and LoadedFor the file that it
	// was first looked for by, if that is another. Both can be unset.
	Setting   string
	LoadedFor *inventory.File
	// ViaLibraryPath is set if that setting is LD_LIBRARY_PATH.
	ViaLibraryPath bool
	// Better is another copy in the image that does define it, or nil.
	Better *inventory.File
	// HidesBetter is set if the loader would have found that one next.
	HidesBetter bool
}

// MarkUsed sets Used on the members and on all that they load, once that is known.
func (s *Stack) MarkUsed() {
	for _, env := range s.Environments {
		// A base image's libraries are of no use to a framework that brings its own.
		if env.LibrariesOnly() && !env.Leads {
			continue
		}

		for _, member := range env.Members {
			used := []*Component{member.Component}
			for _, link := range member.AllLinks() {
				used = append(used, link.Copy)
			}
			if toolchain := member.Toolchain; toolchain != nil {
				used = append(used, toolchain.Compiler, toolchain.Linker, toolchain.optIn)
			}

			for _, c := range used {
				if c != nil {
					c.Used = true
				}
			}
		}
	}
}
