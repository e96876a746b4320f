package extract

import (
	"bytes"
	"encoding/json"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"
)

// This file cuts the records of pip, conda and dpkg down to what is needed later.

func keepLines(text []byte, keep func(line []byte) bool) *Facts {
	kept := []byte{}
	for line := range bytes.Lines(text) {
		if keep(line) {
			kept = append(kept, line...)
		}
	}
	return &Facts{Text: kept}
}

// storableRequirement matches the lines of a METADATA file that are safe to store: a name, extras,
// versions and a marker, each of bounded length. A requirement by URL does not match, since that
// can hold a token. Package pep508 reads what is kept.
var storableRequirement = regexp.MustCompile(`(?m)^Requires-Dist: *([-\w.]{1,80} ?(?:\[[-\w., ]{0,80}\])?` +
	`[ (<>=!~,.*+\w)]{0,120}(?:;[ (<>=!~,.*\w)"'-]{0,240})?)$`)

// maxRequirements is twice what the package with the most extras has.
const maxRequirements = 2048

// pythonHeader keeps the name, the version and the requirements of a METADATA file.
func pythonHeader(text []byte) (*Facts, error) {
	var kept []byte
	for _, field := range []string{"Name", "Version"} {
		value, found := firstField(text, field)
		if !found {
			return nil, errors.New("it has no Name or no Version")
		}
		kept = append(kept, field+": "+value+"\n"...)
	}

	for _, match := range storableRequirement.FindAllSubmatch(text, maxRequirements) {
		kept = append(kept, "Requires-Dist: "+string(match[1])+"\n"...)
	}
	return &Facts{Text: kept}, nil
}

// firstField stops at the first, because a licence further down can have a Version line too.
func firstField(text []byte, field string) (string, bool) {
	for line := range bytes.Lines(text) {
		if name, value, _ := bytes.Cut(line, []byte(":")); strings.EqualFold(string(name), field) {
			return string(bytes.TrimSpace(value)), true
		}
	}
	return "", false
}

var textExtensions = []string{
	".py", ".pyc", ".pyi", ".h", ".hpp", ".cuh", ".inc", ".c", ".cpp", ".cu", ".js", ".map", ".json", ".html", ".css",
	".txt", ".md", ".rst", ".png", ".svg", ".gz", ".mo", ".cmake", ".go", ".pm", ".3",
}

// couldBeBinary is for lists of owned files, which are mostly source files.
func couldBeBinary(name string) bool {
	// libx.so.3 ends like a manual page.
	isLibrary := strings.Contains(name, ".so.") && !strings.HasSuffix(name, ".py")
	return isLibrary || !slices.Contains(textExtensions, path.Ext(name))
}

func possibleBinaries(text []byte) (*Facts, error) {
	return keepLines(text, func(line []byte) bool {
		name, _, _ := bytes.Cut(bytes.TrimSpace(line), []byte(","))
		return len(name) > 0 && couldBeBinary(string(name))
	}), nil
}

// wheelRecord notices a list that ends within a line, which has three fields.
func wheelRecord(text []byte) (*Facts, error) {
	lastLine := text[bytes.LastIndexByte(text, '\n')+1:]
	if len(bytes.TrimSpace(lastLine)) > 0 && bytes.Count(lastLine, []byte(",")) < 2 {
		return nil, errors.New("it is cut short")
	}
	return possibleBinaries(text)
}

// installer notes a package that uv has installed, since uv marks all of those as requested.
func installer(text []byte) (*Facts, error) {
	if !bytes.HasPrefix(text, []byte("uv")) {
		return nil, nil
	}
	return &Facts{Values: map[string]string{"installer": "uv"}}, nil
}

// condaSpec is a name, versions and a build. A channel's URL does not match.
var condaSpec = regexp.MustCompile(`^[-\w. <>=!~,|*+]{1,200}$`)

func condaRecord(text []byte) (*Facts, error) {
	var record struct {
		Name    string   `json:"name"`
		Version string   `json:"version"`
		Build   string   `json:"build"`
		Depends []string `json:"depends"`
		Files   []string `json:"files"`
	}
	if json.Unmarshal(text, &record) != nil || record.Name == "" {
		return nil, errors.New("it is not a conda package record")
	}

	record.Files = slices.DeleteFunc(record.Files, func(name string) bool { return !couldBeBinary(name) })
	record.Depends = slices.DeleteFunc(record.Depends, func(spec string) bool { return !condaSpec.MatchString(spec) })

	kept, err := json.Marshal(record)
	return &Facts{Text: kept}, err
}

func dpkgStatus(text []byte) (*Facts, error) {
	fields := []string{"Package", "Status", "Version", "Architecture"}

	return keepLines(text, func(line []byte) bool {
		name, _, _ := bytes.Cut(line, []byte(":"))
		endsEntry := string(line) == "\n"
		return endsEntry || slices.Contains(fields, string(name))
	}), nil
}
