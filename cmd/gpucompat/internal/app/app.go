// Package app does the work of gpucompat's commands: it turns a request into a
// report. It parses no flags and writes no results.
//
// An error carries its exit code (see package exit), or else is wrong usage.
package app

import (
	"github.com/gpucompat/gpucompat/scanner"
)

// Config is what every request needs.
type Config struct {
	// Target is what images are judged for.
	Target *Target
	// Scanner says how to reach images. Its CPUs come from the target.
	Scanner scanner.Options
	// NoAttached reads the layers even where an attached inventory or a diff ID could stand for them.
	NoAttached bool

	// Warnf tells the user of something that does not end the request.
	Warnf func(format string, args ...any)
	// ClearProgress is called when scanning pauses or ends, before other output.
	ClearProgress func()
}

// App serves requests for one target.
type App struct {
	target *Target
	loader *loader
	warnf  func(format string, args ...any)
}

// New checks the configuration, and pulls nothing.
func New(config Config) (*App, error) {
	config.Target.warn(config.Warnf)

	options := config.Scanner
	options.CPUs = config.Target.judge.CPUs()
	options.Warnf = config.Warnf

	loader, err := newLoader(options, config.ClearProgress)
	if err != nil {
		return nil, err
	}
	loader.shortcuts = scanner.Shortcuts{Attached: !config.NoAttached, DiffIDs: !config.NoAttached}

	return &App{target: config.Target, loader: loader, warnf: config.Warnf}, nil
}
