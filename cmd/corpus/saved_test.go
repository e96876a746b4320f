package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/testdata/testbed"
)

// Installing the stacks takes 75 GB, but their inventories are small. So every change to the
// judge meets the real stacks here. docs/measurements.md says how to save them again.
func TestTheSavedInventoriesOfRealStacksGetTheirVerdicts(t *testing.T) {
	judgeSaved(t, stacksFile, "testdata/stacks.json.zst", mistakesIn)
}

func TestTheSavedInventoriesOfTheRoundsGetTheirVerdicts(t *testing.T) {
	for _, file := range append(testbed.Must(filepath.Glob("rounds/*.yaml")), "field.yaml") {
		judgeSaved(t, file, "testdata/"+strings.TrimSuffix(file, ".yaml")+".json.zst", mistakesIn)
	}
}

func TestTheSavedInventoriesOfStartedImagesGetTheirVerdicts(t *testing.T) {
	judgeSaved(t, startsFile, "testdata/starts.json.zst", startMistakes)
}

// judgeSaved judges the saved inventory of each recipe of a file, and reports the mistakes.
func judgeSaved(t *testing.T, file, inventories string, mistakes func(recipe, matrix.Image) []string) {
	t.Helper()

	unpacked := testbed.Must(zstd.NewReader(bytes.NewReader(testbed.Must(os.ReadFile(inventories)))))
	defer unpacked.Close()
	saved := testbed.Must(matrix.ReadReport(unpacked)).Images

	for _, r := range testbed.Must(recipesNamed(file)) {
		t.Run(r.Name, func(t *testing.T) {
			i := slices.IndexFunc(saved, func(image matrix.Image) bool { return image.Reference == r.Name })
			if i < 0 {
				t.Fatal("its inventory is not saved")
			}

			judge := testbed.Must(matrix.NewJudge(matrix.SiteOf(r.GPU), matrix.Options{Driver: r.Driver}))
			found := mistakes(r, judge.Report(saved[i].Image).Images[0])
			switch {
			case r.KnownMiss == "" && len(found) > 0:
				t.Error(strings.Join(found, "\n"))
			case r.KnownMiss != "" && len(found) == 0:
				t.Error("gpucompat is right on it, so remove its known_miss")
			}
		})
	}
}
