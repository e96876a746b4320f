package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report"
)

// outputFlags say what to write, and where.
type outputFlags struct {
	specs []string
	dir   string
	allow []string

	// toStdout and toDir are the formats that were given without a file.
	toStdout, toDir []report.Format
	toFiles         []fileOutput
	options         report.Options
}

type fileOutput struct {
	format report.Format
	path   string
}

func (f *outputFlags) registerFormats(cmd *cobra.Command, names string) {
	cmd.Flags().StringArrayVarP(&f.specs, "output", "o", nil, "FORMAT or FORMAT=FILE (repeatable): "+names)
}

func (f *outputFlags) register(cmd *cobra.Command) {
	var names []string
	for _, format := range report.Formats() {
		names = append(names, format.Name)
	}
	f.registerFormats(cmd, strings.Join(names, ", "))
	cmd.Flags().StringVar(&f.dir, "output-dir", "", "write one report per image there, in each -o format that has no FILE; default html and json")
	cmd.Flags().StringSliceVar(&f.allow, "allow", nil, "verdicts besides runs that count as fitting, such as jit,partial")
	_ = cmd.RegisterFlagCompletionFunc("output", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

func formatNamed(name string) report.Format {
	format, _ := report.FormatNamed(name)
	return format
}

// parse finds what is wrong before a long scan, not after it.
func (f *outputFlags) parse() error {
	for _, word := range f.allow {
		var verdict matrix.Verdict
		if err := verdict.UnmarshalText([]byte(word)); err != nil {
			return fmt.Errorf("--allow: %w", err)
		}
		f.options.Allow = append(f.options.Allow, verdict)
	}
	for _, spec := range f.specs {
		name, path, hasPath := strings.Cut(spec, "=")
		format, err := report.FormatNamed(name)
		switch {
		case err != nil:
			return fmt.Errorf("-o: %w", err)
		case hasPath && path != "-":
			if err := f.addFile(format, path); err != nil {
				return err
			}
		case f.dir != "" && !hasPath:
			f.toDir = append(f.toDir, format)
		default:
			f.toStdout = append(f.toStdout, format)
		}
	}
	if len(f.toStdout) > 1 && slices.ContainsFunc(f.toStdout, func(o report.Format) bool { return o.Name != "text" && o.Name != "github" }) {
		return errors.New("only one format can go to stdout; write the others to files, as in -o json=report.json")
	}
	if len(f.toStdout) == 0 && len(f.toFiles) == 0 {
		f.toStdout = []report.Format{formatNamed("text")}
	}
	if f.dir == "" {
		return nil
	}
	if len(f.toDir) == 0 {
		f.toDir = []report.Format{formatNamed("html"), formatNamed("json")}
	}
	return checkWritable(filepath.Join(f.dir, "report"))
}

func (f *outputFlags) addFile(format report.Format, path string) error {
	if path == "" || slices.ContainsFunc(f.toFiles, func(o fileOutput) bool { return filepath.Clean(o.path) == filepath.Clean(path) }) {
		return fmt.Errorf("-o %s= needs a file name of its own", format.Name)
	}
	f.toFiles = append(f.toFiles, fileOutput{format, path})
	return checkWritable(path)
}

func (f *outputFlags) printsText() bool {
	return slices.ContainsFunc(f.toStdout, func(o report.Format) bool { return o.Name == "text" })
}

type renderer func(report.Format, io.Writer, report.Options) error

// render tries every output, so that one failure loses no other.
func (f *outputFlags) render(s streams, write renderer) (failure error) {
	for _, o := range f.toFiles {
		failure = cmp.Or(failure, renderFile(o.path, o.format, f.options, write))
	}
	options := f.options
	options.Color = isTerminal(s.out) && os.Getenv("NO_COLOR") == ""
	for _, format := range f.toStdout {
		failure = cmp.Or(failure, write(format, s.out, options))
	}
	return failure
}

func renderFile(path string, format report.Format, options report.Options, write renderer) error {
	var content bytes.Buffer
	if err := write(format, &content, options); err != nil {
		return err
	}
	if err := replaceFile(path, content.Bytes()); err != nil {
		return withCode(exitNotScanned, fmt.Errorf("cannot write %s: %w", path, err))
	}
	return nil
}

func rendererOf(r *matrix.Report) renderer {
	return func(format report.Format, w io.Writer, options report.Options) error {
		return format.Write(w, r, options)
	}
}

// write writes the report, names on stderr the images that were not scanned, and
// returns the error that the command should end with.
func (f *outputFlags) write(s streams, r *matrix.Report) error {
	r.Tool.Version = version()
	err := cmp.Or(f.writePerImage(r), f.render(s, rendererOf(r)))
	var unscanned error
	for _, image := range r.Images {
		if image.Error != "" {
			s.say("%s: %s", image.Reference, image.Error)
			unscanned = &exitError{code: exitNotScanned}
		}
	}
	if errors.Is(err, report.ErrNothingFits) {
		return withCode(exitGateFailed, err)
	}
	if unscanned != nil {
		return cmp.Or(withCode(exitNotScanned, err), unscanned)
	}
	return err
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9.-]+`)

func (f *outputFlags) writePerImage(r *matrix.Report) (failure error) {
	options, taken := f.options, map[string]int{}
	options.Table = false
	for _, image := range r.Images {
		stem := unsafeInName.ReplaceAllString(image.Reference+"_"+strings.TrimPrefix(image.Platform, "linux/"), "_")
		stem = cmp.Or(strings.Trim(stem[max(len(stem)-200, 0):], "_.-"), "image")
		// Some file systems ignore letter case.
		if taken[strings.ToLower(stem)]++; taken[strings.ToLower(stem)] > 1 {
			stem += fmt.Sprintf("+%d", taken[strings.ToLower(stem)])
		}
		single := *r
		single.Images, single.Gate = []matrix.Image{image}, gateFor(r.Gate, image)
		for _, format := range f.toDir {
			failure = cmp.Or(failure, renderFile(filepath.Join(f.dir, stem+format.Extension), format, options, rendererOf(&single)))
		}
	}
	return failure
}

func gateFor(gate *matrix.Gate, image matrix.Image) *matrix.Gate {
	if gate == nil {
		return nil
	}
	own := slices.DeleteFunc(slices.Clone(gate.Reasons), func(r matrix.GateReason) bool {
		return r.Image != "" && (r.Image != image.Reference || r.Platform != image.Platform)
	})
	return &matrix.Gate{Reasons: own, Passed: !slices.ContainsFunc(own, func(r matrix.GateReason) bool { return r.Severity == matrix.Error })}
}
