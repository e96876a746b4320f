package layer

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// prefixFromSite leads from lib/python3.N/site-packages to the prefix.
const prefixFromSite = "../../.."

var (
	// dataFile captures the scheme and the rest of a path in the wheel's .data folder.
	dataFile = regexp.MustCompile(`^[^/]+\.data/([^/]+)/(.+)$`)
	// dataFolders has where each scheme is installed.
	// See https://packaging.python.org/en/latest/specifications/binary-distribution-format/.
	dataFolders = map[string]string{
		"purelib": SitePackages, "platlib": SitePackages, "scripts": "/bin", "headers": "/include", "data": "/",
	}
)

// readWheel writes the RECORD anew, as an installer does, with the paths as installed.
func (b *Builder) readWheel(file *packageFile) error {
	var distInfo string
	var record bytes.Buffer
	rows := csv.NewWriter(&record)

	err := walkZip(file, func(name string, size int64, content io.Reader) error {
		if isWanted, err := checkMemberName(name); !isWanted {
			return err
		}

		if isMetadata, _ := path.Match("*.dist-info/METADATA", name); isMetadata {
			distInfo = path.Dir(name)
		}
		if isRecord, _ := path.Match("*.dist-info/RECORD", name); isRecord {
			return b.spend(Usage{Bytes: size})
		}

		installed := installedPath(name)
		if err := rows.Write([]string{fromSite(installed), "", strconv.FormatInt(size, 10)}); err != nil {
			return err
		}
		return b.Add(installed, File, "", size, content)
	})
	if err != nil {
		return err
	}
	if distInfo == "" {
		return errors.New("it has no .dist-info/METADATA")
	}

	rows.Flush()
	return b.Add(path.Join(SitePackages, distInfo, "RECORD"), File, "", int64(record.Len()), &record)
}

func installedPath(name string) string {
	if match := dataFile.FindStringSubmatch(name); match != nil && dataFolders[match[1]] != "" {
		return path.Join(dataFolders[match[1]], match[2])
	}
	return path.Join(SitePackages, name)
}

// fromSite is a path as a RECORD has it.
func fromSite(installed string) string {
	if relative, isInSite := strings.CutPrefix(installed, SitePackages+"/"); isInSite {
		return relative
	}
	return prefixFromSite + installed
}
