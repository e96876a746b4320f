package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"strings"
	"time"
)

//go:embed probe/*.py
var probeFiles embed.FS

// probeTimeout is generous: the first import of TensorFlow or vLLM compiles thousands of files.
const probeTimeout = 10 * time.Minute

// What probe/main.py prints.
const (
	loadedMark = "probe: loaded"
	failedMark = "probe: failed: "
	startMark  = "probe: started"
)

// outcome is what happened when a module was really loaded.
type outcome struct {
	// Error is empty if the module loads in a fresh process.
	Error string `json:"error,omitempty"`
	// First is the Python that ran before a second try, if there was one.
	First string `json:"first,omitempty"`
	// ErrorAfter is empty if the module loads at the second try.
	ErrorAfter string `json:"error_after,omitempty"`
}

// savedTruth is truth.json. It does not depend on gpucompat.
type savedTruth struct {
	// Inputs is a digest of all that the outcomes depend on, besides the root.
	Inputs   string             `json:"inputs"`
	Outcomes map[string]outcome `json:"outcomes"`
}

// printTruth shows how each of the stack's modules loads, with the real errors.
func (c *corpus) printTruth(ctx context.Context, s recipe) error {
	truth, err := c.truth(ctx, s)
	if err == nil {
		fmt.Print(formatTruth(s, truth))
	}
	return err
}

// printCheck runs the stack's check, and shows how that ends.
func (c *corpus) printCheck(ctx context.Context, s recipe) error {
	box, err := c.newSandbox(ctx, s)
	if err != nil {
		return err
	}
	defer box.close()

	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()

	check := box.command(ctx, "bash", "-c", s.Check)
	output, err := check.CombinedOutput()
	if check.ProcessState == nil {
		return err
	}
	fmt.Printf("%s: %s\n%s\n", s.Name, check.ProcessState, lastLines(string(output), 30))
	return nil
}

// truth returns the outcome of each of the stack's modules, and loads them unless an earlier run did.
func (c *corpus) truth(ctx context.Context, s recipe) (map[string]outcome, error) {
	inputs, err := truthInputs(s)
	if err != nil {
		return nil, err
	}

	file := c.stackFile(s, "truth.json")
	if saved, err := readTruth(file); err == nil && saved.Inputs == inputs {
		return saved.Outcomes, nil
	}

	box, err := c.newSandbox(ctx, s)
	if err != nil {
		return nil, err
	}
	defer box.close()

	outcomes := map[string]outcome{}
	for _, module := range s.Modules {
		log.Printf("%s: loading %s", s.Name, module)
		if outcomes[module], err = loadModule(ctx, box, module); err != nil {
			return nil, fmt.Errorf("loading %s: %w", module, err)
		}
	}

	text, err := json.MarshalIndent(savedTruth{Inputs: inputs, Outcomes: outcomes}, "", "  ")
	if err != nil {
		return nil, err
	}
	return outcomes, writeWhole(file, text)
}

func readTruth(file string) (savedTruth, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return savedTruth{}, err
	}

	var saved savedTruth
	err = json.Unmarshal(text, &saved)
	return saved, err
}

// truthInputs returns savedTruth.Inputs. It covers the stack's own probes only,
// so that editing one does not reload every stack.
func truthInputs(s recipe) (string, error) {
	inputs := fmt.Appendln(nil, s.Env, s.Modules, s.First)

	for _, name := range append([]string{"main", "loader"}, s.Modules...) {
		source, err := fs.ReadFile(probeFiles, probeFile(name))
		if err != nil {
			return "", err
		}
		inputs = append(inputs, source...)
	}
	return fmt.Sprintf("%x", sha256.Sum256(inputs)), nil
}

func probeFile(module string) string {
	if module == "main" || module == "loader" {
		return "probe/" + module + ".py"
	}
	return "probe/load_" + strings.ReplaceAll(module, "-", "_") + ".py"
}

func loadModule(ctx context.Context, box *sandbox, module string) (outcome, error) {
	alone, err := runProbe(ctx, box, module)
	if err != nil {
		return outcome{}, err
	}

	first := box.stack.firstFor(module)
	if alone == "" || first == "" {
		return outcome{Error: alone}, nil
	}

	after, err := runProbe(ctx, box, module, first)
	if err != nil {
		return outcome{}, err
	}
	return outcome{Error: alone, First: first, ErrorAfter: after}, nil
}

// runProbe runs probe/main.py in a fresh process, and returns the text of the module's failure, if any.
// An error means that nothing was learnt about the module.
func runProbe(ctx context.Context, box *sandbox, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()

	probe := []string{"python3", probeMount + "/" + probeFile("main")}
	output, exit := box.command(ctx, append(probe, args...)...).CombinedOutput()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if !bytes.Contains(output, []byte(startMark)) {
		return "", errors.Join(exit, fmt.Errorf("the probe did not start: %s", output))
	}
	return failureIn(string(output), exit), nil
}

// failureIn returns why a probe's module did not load, or "" if it did.
func failureIn(output string, exit error) string {
	if _, failure, found := strings.Cut(output, failedMark); found {
		return strings.TrimSpace(failure)
	}
	if strings.Contains(output, loadedMark) {
		return ""
	}

	// cuDNN and ld.so end the process themselves, and say why in their last lines.
	_, afterStart, _ := strings.Cut(output, startMark)
	return fmt.Sprintf("%s (%v)", lastLines(afterStart, 3), exit)
}
