package resolve

import (
	"context"
	"fmt"
	"slices"
)

// A resolver may choose a release that has no wheel, as `pip install` would. To learn its
// dependencies it would build it, so it is stopped there. gpucompat reads them from the archive
// and runs the resolver again with what it has read, until no such release is left.

// maxSourceOnly bounds the runs of a resolver, since each can find one such release.
const maxSourceOnly = 100

// release is one version of a package.
type release struct{ name, version string }

// sourceRelease is a release without a wheel for the target.
type sourceRelease struct {
	release
	// archive is empty until the resolver has said where that is.
	archive lockedFile
}

// outcome is what one run of a resolver comes to.
type outcome struct {
	// stoppedAt is the release that it would have built next. If there is one, the rest is empty.
	stoppedAt sourceRelease
	selection Selection
	// sources are the source releases that it has chosen.
	sources []sourceRelease
}

// runner runs a resolver once, and tells it the dependencies of some source releases.
type runner func(ctx context.Context, told map[release][]string) (outcome, error)

// throughSources runs a resolver until it knows the dependencies of every source release that it chooses.
func (r *resolution) throughSources(ctx context.Context, run runner) (Selection, error) {
	told := map[release][]string{}
	for len(told) <= maxSourceOnly {
		result, err := run(ctx, told)

		// If it stops at a release whose dependencies it was told, another run would not help.
		_, isTold := told[result.stoppedAt.release]
		if result.stoppedAt.name != "" && !isTold {
			told[result.stoppedAt.release], result.sources = nil, []sourceRelease{result.stoppedAt}
		} else if err != nil {
			return Selection{}, err
		}

		isFinal := err == nil
		for _, source := range result.sources {
			if source.archive.URL+source.archive.Path == "" {
				continue
			}
			contents, err := r.readSource(ctx, source)
			if err != nil {
				return Selection{}, fmt.Errorf("the source release of %.100s %.50s: %w", source.name, source.version, err)
			}

			// Where the resolver was not stopped, it has found the dependencies by itself.
			requires, isComplete := contents.requires()
			known, isTold := told[source.release]
			if isTold && !slices.Equal(known, requires) {
				told[source.release], isFinal = requires, false
			}
			result.selection.addSource(source.name, sourceFacts{hasCUDA: contents.hasCUDA, hasUnreadDependencies: isTold && !isComplete})
		}
		if isFinal {
			return result.selection, nil
		}
	}
	return Selection{}, limitError("more than %d of the releases that it leads to have no wheel", maxSourceOnly)
}

// readSource streams an archive once, however many runs and Pythons come to it.
func (r *resolution) readSource(ctx context.Context, source sourceRelease) (*sourceContents, error) {
	if contents, isRead := r.sources[source.release]; isRead {
		return contents, nil
	}

	archive, err := fileAt(source.archive.URL+source.archive.Path, r.dir)
	if err != nil {
		return nil, err
	}
	if sum := source.archive.Hashes["sha256"]; sum != "" {
		archive.Hash = "sha256:" + sum
	} else if validHash.MatchString(source.archive.Hash) {
		archive.Hash = source.archive.Hash
	}

	contents := &sourceContents{name: source.name}
	if err := r.target.WalkSource(ctx, archive, contents.add); err != nil {
		return nil, err
	}
	r.sources[source.release] = contents
	return contents, nil
}
