package main

import (
	"archive/tar"
	"bufio"
	"context"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/klauspost/compress/gzip"

	"github.com/gpucompat/gpucompat/extract"
)

type cubinTally struct {
	files, withCubins, cubins int
	mismatches                error
}

func (c *corpus) compareCubins(ctx context.Context, r recipe) error {
	image, err := c.open(r.Name)
	if err != nil {
		return err
	}
	layers, err := image.Layers()
	if err != nil {
		return err
	}
	var tally cubinTally
	for _, layer := range layers {
		if err := c.compareLayer(ctx, layer, &tally); err != nil {
			return err
		}
	}
	if tally.mismatches == nil {
		log.Printf("%s: equal on all %d ELF files; %d of them hold %d cubins", r.Name, tally.files, tally.withCubins, tally.cubins)
	}
	return tally.mismatches
}

func (c *corpus) compareLayer(ctx context.Context, layer v1.Layer, tally *cubinTally) error {
	stored, err := layer.Compressed()
	if err != nil {
		return err
	}
	defer func() { _ = stored.Close() }()
	plain, err := gzip.NewReader(bufio.NewReaderSize(stored, 1<<20))
	if err != nil {
		return err
	}
	archive := tar.NewReader(plain)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		content := bufio.NewReader(archive)
		if magic, _ := content.Peek(len(elf.ELFMAG)); string(magic) == elf.ELFMAG {
			if err := c.compareFile(ctx, header, content, tally); err != nil {
				return err
			}
		}
	}
}

var listedCubin = regexp.MustCompile(`(?m)\.(sm_\d+a?)f?\.cubin$`)

// cuobjdump calls a few of cuBLAS's cubins sm_50a, sm_60a and sm_61a, although
// the suffix begins with sm_90 and their fatbin entries do not have it.
var falseSuffix = regexp.MustCompile(`^(sm_[1-8]\d)a$`)

func (c *corpus) compareFile(ctx context.Context, header *tar.Header, content io.Reader, tally *cubinTally) error {
	copied, err := os.CreateTemp(c.dir, ".elf")
	if err != nil {
		return err
	}
	defer func() { _, _ = copied.Close(), os.Remove(copied.Name()) }()
	content = io.TeeReader(content, copied)
	facts, err := new(extract.Reader).Read("/"+header.Name, header.Size, content)
	if _, copyErr := io.Copy(io.Discard, content); err != nil || copyErr != nil || facts == nil || facts.Binary.Kind == "cubin" {
		return errors.Join(err, copyErr)
	}
	ours, theirs := map[string]int{}, map[string]int{}
	for target, count := range facts.Binary.Cubins {
		// cuobjdump prints an f cubin without its suffix.
		ours[strings.TrimSuffix(target, "f")] += count
	}
	// It exits with an error on a file that has no device code.
	listing, err := exec.CommandContext(ctx, c.cuobjdump, "-lelf", copied.Name()).Output()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return err
	}
	matches := listedCubin.FindAllSubmatch(listing, -1)
	for _, match := range matches {
		theirs[falseSuffix.ReplaceAllString(string(match[1]), "$1")]++
	}
	tally.files, tally.withCubins, tally.cubins = tally.files+1, tally.withCubins+min(len(matches), 1), tally.cubins+len(matches)
	if !maps.Equal(ours, theirs) || facts.Binary.Damage != "" {
		tally.mismatches = errors.Join(tally.mismatches, fmt.Errorf("%s: gpucompat %v, cuobjdump %v %s", header.Name, ours, theirs, facts.Binary.Damage))
	}
	return nil
}
