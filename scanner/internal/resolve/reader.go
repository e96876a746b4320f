package resolve

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gpucompat/gpucompat/extract/textfile"
	"github.com/gpucompat/gpucompat/scanner/internal/input"
)

// maxListSize is the limit on a list together with all that it includes.
const maxListSize = 32 << 20

// reader has what the readers of all formats share.
type reader struct {
	input  input.Input
	warnf  Warnf
	logins *Logins

	uv, pip, mamba *settings

	// sources has the source releases that have been read, for any Python.
	sources map[release]*sourceContents

	// files are those that have been read, and size is what the list and its includes add up to.
	files []string
	size  int
}

// newReader reads the settings of all tools, since a lock file needs the login of whichever wrote it.
func newReader(in input.Input, warnf Warnf) *reader {
	r := &reader{input: in, warnf: once(warnf), logins: &Logins{}, files: []string{netrcPath()}}
	r.sources = map[release]*sourceContents{}
	settingsOf := func(t tool, files []settingsFile) *settings {
		for _, file := range files {
			r.files = append(r.files, file.path)
		}
		return readSettings(t, files, r.logins)
	}

	// The project of a list in another folder gives only its logins, as uv goes by the working folder.
	if in.Kind != input.Specs {
		settingsOf(uvTool, uvProjectFile(filepath.Dir(in.Location)))
	}
	r.mamba = settingsOf(mambaTool, mambaFiles())
	r.pip = settingsOf(pipTool, pipFiles())

	// A project that is the input is installed from its own folder.
	uvDir := "."
	if in.Kind == input.Pyproject {
		uvDir = filepath.Dir(in.Location)
	}
	r.uv = settingsOf(uvTool, uvFiles(uvDir))
	return r
}

// once drops a warning that has been given, since a step can run for several Pythons and processors.
func once(warnf Warnf) Warnf {
	given := map[string]bool{}
	return func(format string, args ...any) {
		if text := fmt.Sprintf(format, args...); !given[text] {
			given[text] = true
			warnf("%s", text)
		}
	}
}

func (r *reader) read() (*List, error) {
	list, err := r.readList()
	if err != nil || r.input.Kind == input.CondaExplicit || r.input.Kind == input.CondaEnvironment {
		return list, err
	}
	return list, r.choosePython(list)
}

func (r *reader) readList() (*List, error) {
	if r.input.Kind == input.Recipe {
		return nil, input.ExportAdvice(r.input.Location, r.input.Extras...)
	}

	isLock := r.input.Kind == input.Pylock || r.input.Kind == input.UVLock
	if len(r.input.Extras) > 0 && !isLock && r.input.Kind != input.Pyproject {
		return nil, fmt.Errorf("only pyproject.toml, uv.lock and pylock.toml have extras to choose; leave off :%.80s",
			r.input.Extras[0])
	}

	if info, err := os.Stat(r.input.Location); err == nil && info.Size() == 0 && isLock {
		return nil, errors.New("it is empty; check the command that wrote it")
	}

	var parse func(text string) (*List, error)
	switch r.input.Kind {
	case input.Specs:
		return r.readSpecs()
	case input.PackageFiles:
		return r.readPackageFiles()
	case input.Requirements:
		parse = r.readRequirements
	case input.Pylock:
		parse = r.readPylock
	case input.UVLock:
		parse = r.readUVLock
	case input.Pyproject:
		parse = r.readPyproject
	case input.CondaExplicit:
		parse = r.readExplicit
	case input.CondaEnvironment:
		parse = r.readEnvironment
	default:
		return nil, errors.New("it is no list of packages")
	}

	text, err := r.readText(r.input.Location)
	if err != nil {
		return nil, err
	}
	return parse(text)
}

// readText reads the list, or a file that it includes.
func (r *reader) readText(path string) (string, error) {
	r.files = append(r.files, path)

	data, err := input.ReadUpTo(path, int64(maxListSize-r.size+1))
	if err != nil {
		return "", err
	}
	if r.size += len(data); r.size > maxListSize {
		return "", limitError("it is larger than %d MiB, with the files that it includes", maxListSize>>20)
	}
	return textfile.Normalize(data), nil
}
