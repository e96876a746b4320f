package app

import (
	"bytes"
	"io"
	"os"
	"strings"
)

// input is an argument that names images. This file only tells saved reports from
// the rest: what kind of image the rest names is for the scanner to decide.
type input struct {
	name string
	kind inputKind
}

type inputKind int

const (
	reportURL inputKind = iota
	reportFile
	// otherFile is a pipe, or a *.json that is damaged or not there.
	otherFile
	noReport
)

func classify(name string) input {
	return input{name: name, kind: kindOf(name)}
}

// isReport decides for an argument that may be an image.
func (in input) isReport() bool {
	return in.kind == reportURL || in.kind == reportFile
}

// mayBeReport decides for an argument of matrix or find, which are often given
// reports. Reading it as one says what is wrong with it.
func (in input) mayBeReport() bool {
	return in.kind != noReport
}

func kindOf(name string) inputKind {
	if strings.HasPrefix(name, "https://") || strings.HasPrefix(name, "http://") {
		return reportURL
	}

	info, err := os.Stat(name)
	isFile := err == nil && !info.IsDir()
	switch {
	// Looking into a pipe would use up its first bytes.
	case isFile && info.Mode().IsRegular() && startsAsJSON(name):
		return reportFile
	case isFile && !info.Mode().IsRegular(), isNamedAsReport(name):
		return otherFile
	default:
		return noReport
	}
}

// isNamedAsReport is false for a tag or a name in an archive, as in app:v1.json.
func isNamedAsReport(name string) bool {
	_, err := os.Stat(name)
	return strings.HasSuffix(strings.ToLower(name), ".json") && (err == nil || !strings.Contains(name, ":"))
}

const (
	tarHeaderSize = 512

	// White space, the byte order marks of UTF-8 and UTF-16, and UTF-16's zero bytes.
	beforeJSON = " \t\r\n" + "\xef\xbb\xbf" + "\xff\xfe" + "\x00"

	// More zeros in a row than UTF-16 text has.
	tarPadding = "\x00\x00\x00\x00"
)

func startsAsJSON(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()

	head, _ := io.ReadAll(io.LimitReader(file, tarHeaderSize))
	startsWithBrace := bytes.HasPrefix(bytes.TrimLeft(head, beforeJSON), []byte("{"))

	// A tar starts with the name of its first file, which may start with a brace too.
	return startsWithBrace && !bytes.Contains(head, []byte(tarPadding))
}
