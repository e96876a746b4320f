// Package page writes a report as one self-contained HTML file.
package page

import (
	"errors"
	"io"

	"github.com/gpucompat/gpucompat/matrix"
)

// Write leads with each image's verdicts or, with table, a row per image.
func Write(io.Writer, *matrix.Report, bool) error { return errors.ErrUnsupported }
