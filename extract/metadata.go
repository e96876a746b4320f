package extract

import (
	"bytes"
	"path"
	"slices"
)

// A metadataKind is a text file that is recognised by the end of its path.
// Only the end counts, because a hard link can place the same bytes elsewhere.
type metadataKind struct {
	// patterns match the parent folder's name, a slash, and the file's name.
	patterns []string
	limit    int64
	// headOnly marks files whose start is enough, whatever their size.
	headOnly bool
	// neverEmpty marks files that are damaged if they are empty.
	neverEmpty bool
	// isBinary marks files whose line ends must stay as they are.
	isBinary bool
	read     func(text []byte) (*Facts, error)
	// looksLike, if set, recognises the kind by its start, where the name says nothing.
	looksLike func(text []byte) bool
}

func (kind *metadataKind) id() string { return kind.patterns[0] }

func (kind *metadataKind) factsOf(text []byte) *Facts {
	// Files that were saved on Windows read like any others. Unlike a user's file, one in
	// UTF-16 is not decoded, since neither Python nor the loader would read it.
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if !kind.isBinary && bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	}

	if isLFSPointer(text) {
		return &Facts{Problem: lfsPointerProblem}
	}
	if kind.neverEmpty && len(text) == 0 {
		return &Facts{Problem: EmptyFile}
	}

	facts, err := kind.read(text)
	if err != nil {
		return &Facts{Problem: err.Error()}
	}
	return facts
}

// The size limits.
const (
	smallFile = 256 << 10
	fileList  = 48 << 20
)

var metadataKinds = slices.Concat([]metadataKind{
	{
		patterns:   []string{"*.dist-info/METADATA", "*.egg-info/PKG-INFO", "*-packages/*.egg-info"},
		limit:      smallFile,
		headOnly:   true,
		neverEmpty: true,
		read:       pythonHeader,
		looksLike:  startsWith("Metadata-Version:", "Name:"),
	},
	{
		patterns:   []string{"*.dist-info/RECORD"},
		limit:      fileList,
		neverEmpty: true,
		read:       wheelRecord,
		looksLike:  looksLikeRecord,
	},
	{patterns: []string{"*.dist-info/INSTALLER"}, limit: smallFile, headOnly: true, read: installer},
	{
		patterns:  []string{"*.egg-info/installed-files.txt", "info/*.md5sums", "status.d/*.md5sums"},
		limit:     fileList,
		read:      possibleBinaries,
		looksLike: looksLikeChecksums,
	},
	{
		patterns:   []string{"conda-meta/*.json"},
		limit:      fileList,
		neverEmpty: true,
		read:       condaRecord,
		looksLike:  looksLikeCondaRecord,
	},
	{
		patterns:  []string{"dpkg/status", "status.d/*"},
		limit:     fileList,
		read:      dpkgStatus,
		looksLike: startsWith("Package: "),
	},
	{
		patterns:  []string{"*/ld.so.conf", "ld.so.conf.d/*"},
		limit:     smallFile,
		read:      loaderConfig,
		looksLike: looksLikeLoaderConfig,
	},
	{patterns: []string{"etc/ld.so.preload"}, limit: smallFile, read: loaderConfig},
	{patterns: []string{"etc/ld.so.cache"}, limit: maxLoaderCache, isBinary: true, read: loaderCache},
	{
		patterns:  []string{"*/pyvenv.cfg"},
		limit:     smallFile,
		read:      settings(pyvenvSetting),
		looksLike: mentions("include-system-site-packages"),
	},
	{patterns: []string{"*/.condarc", "*/condarc"}, limit: smallFile, headOnly: true, read: settings(condaSetting)},
	{patterns: []string{"*pyenv/version", "*/.python-version"}, limit: smallFile, headOnly: true, read: pyenvVersion},
	{patterns: []string{"etc/passwd"}, limit: fileList, read: users},
	{patterns: []string{"*-packages/*.pth"}, limit: smallFile, headOnly: true, read: importPaths},
	{patterns: []string{"*/kernel.json"}, limit: smallFile, read: kernelSpec},
	{patterns: []string{"conda-meta/state", "env_vars.d/*.json"}, limit: smallFile, read: condaVariables},
	{patterns: []string{"*/pixi.toml", "*/pyproject.toml"}, limit: smallFile, headOnly: true, read: pixiActivation},
	{
		patterns: []string{"*/supervisor*.conf", "conf.d/*.conf", "supervisor*/*.conf", "supervisor*/*.ini"},
		limit:    smallFile,
		headOnly: true,
		read:     supervisorPrograms,
	},
}, settingKinds())

var (
	pythonSourceKind = metadataKind{patterns: []string{"*/*.py"}, limit: smallFile, headOnly: true, read: pythonSource}
	neverMetadata    = []string{".pyc", ".pyi", ".hpp", ".js", ".so"}
)

func metadataKindOf(name string) *metadataKind {
	dir, base := path.Split(name)

	// This spares most of an image's files the pattern matching.
	switch extension := path.Ext(base); {
	case extension == ".py" && !settingFiles[base]:
		return &pythonSourceKind
	case slices.Contains(neverMetadata, extension):
		return nil
	}

	// A file at the top gets a parent too, so that every pattern can have one.
	end := path.Base("root"+dir) + "/" + base
	for i, kind := range metadataKinds {
		for _, pattern := range kind.patterns {
			if matches, _ := path.Match(pattern, end); matches {
				return &metadataKinds[i]
			}
		}
	}
	return nil
}

// settingFiles has the last names of settingKeys' patterns.
var settingFiles = func() map[string]bool {
	names := map[string]bool{}
	for pattern := range settingKeys {
		names[path.Base(pattern)] = true
	}
	return names
}()

// loaderConfig drops comments and blank lines.
func loaderConfig(text []byte) (*Facts, error) {
	kept := []byte{}
	for line := range bytes.Lines(text) {
		line, _, _ = bytes.Cut(line, []byte("#"))
		line = bytes.TrimSpace(line)

		if len(line) > 0 {
			kept = append(kept, line...)
			kept = append(kept, '\n')
		}
	}
	return &Facts{Text: kept}, nil
}
