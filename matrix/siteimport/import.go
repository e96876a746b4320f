// Package siteimport makes a site file from what Slurm, Kubernetes and
// nvidia-smi print. docs/site-import.md describes the formats.
package siteimport

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/internal/userfile"
)

const (
	maxInput = 128 << 20
	maxLine  = 1 << 20

	sinfoCommand = "`sinfo -N -o \"%N %P %G %f\"`"
	accepted     = "give the output of " + sinfoCommand + ", `sinfo --json`, `scontrol show nodes`, " +
		"`nvidia-smi --query-gpu=name,compute_cap,driver_version,memory.total --format=csv`, `nvidia-smi -L` " +
		"or `kubectl get nodes -o json`, or slurm.conf and gres.conf"
)

var errUnrecognised = errors.New("the format is not recognised; " + accepted)

// Result is an imported site.
type Result struct {
	// Site has the clusters whose card is certain, which may be none.
	Site *matrix.Site
	// Unsettled has a message for each GPU that is unknown, ambiguous or untyped.
	Unsettled []string

	// drafts has the cluster that goes with each message.
	drafts []draft
}

// Import recognises each input by its content, and merges what they say about
// nodes of the same name. The inputs may hold 128 MiB in all.
func Import(inputs ...[]byte) (*Result, error) {
	nodes, size := newFleet(), 0
	for i, input := range inputs {
		if size += len(input); size > maxInput {
			return nil, fmt.Errorf("the input is larger than the limit of %d MiB", maxInput>>20)
		}
		if err := read(input, nodes); err != nil && len(inputs) > 1 {
			return nil, fmt.Errorf("input %d: %w", i+1, err)
		} else if err != nil {
			return nil, err
		}
	}
	groups, err := groupNodes(nodes.finish())
	if err != nil {
		return nil, err
	}
	if len(groups) == 0 {
		return nil, errors.New("the input lists no GPU; if slurm.conf has Include lines, add those files, or else " + accepted)
	}
	result := &Result{Site: &matrix.Site{Name: "imported"}}
	for _, g := range groups {
		if g.doubt == "" {
			result.Site.Clusters = append(result.Site.Clusters, g.cluster)
			continue
		}
		message := g.message()
		result.Unsettled = append(result.Unsettled, message)
		result.drafts = append(result.drafts, draft{g.cluster, message})
	}
	if len(result.Site.Clusters) > 0 {
		if _, err := matrix.ParseSite((&Result{Site: result.Site}).YAML()); err != nil {
			return nil, fmt.Errorf("the input makes no valid site file: %w", err)
		}
	}
	return result, nil
}

var (
	// pasteMarks are colour codes, NULs and Markdown fences.
	pasteMarks = regexp.MustCompile("(?m)\x1b\\[[0-9;]*[mK]|\x00|^```\\w*$")
	// shellPrompt matches "$ sinfo", "me@login:~$ sinfo" and "[me@login ~]$".
	shellPrompt  = regexp.MustCompile(`^(?:\(\S+\) )?(?:[$%>]|(?:[\w.-]+@\S+|\[[\w.-]+@[^\]]*\])[$#%>]|PS [^>]*>)(?:\s|$)`)
	scontrolLine = regexp.MustCompile(`(?i)^gres=|^nodename=.* (?:availablefeatures|cputot)=`)
	confLine     = regexp.MustCompile(`(?i)^(?:nodename|name|autodetect|clustername|partitionname|slurmctldhost|grestypes)\s*=`)
)

// line keeps its indent and padding, which tell the widths of a table's columns.
type line struct {
	number int
	text   string
}

func (l line) trimmed() string { return strings.TrimSpace(l.text) }

func (l line) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("line %d: %w", l.number, err)
}

func read(input []byte, nodes *fleet) error {
	text := string(pasteMarks.ReplaceAll(userfile.Text(input), nil))
	var lines []line
	number, offset := 0, 0
	for raw := range strings.Lines(text) {
		number++
		l := line{number, strings.TrimSuffix(raw, "\n")}
		switch content := l.trimmed(); {
		case content == "" || content[0] == '#' || shellPrompt.MatchString(content):
		case len(lines) == 0 && content[0] == '{':
			return readJSON(text[offset:], nodes)
		case len(raw) > maxLine || len(lines) == maxFacts:
			return l.wrap(fmt.Errorf("text is limited to %d lines of %d MiB", maxFacts, maxLine>>20))
		default:
			lines = append(lines, l)
		}
		offset += len(raw)
	}
	has := func(lines []line, pattern *regexp.Regexp) bool {
		return slices.ContainsFunc(lines, func(l line) bool { return pattern.MatchString(l.trimmed()) })
	}
	switch {
	case len(lines) == 0:
		return errors.New("the input is empty; " + accepted)
	case has(lines, confLine):
		statements := confStatements(lines)
		if has(statements, scontrolLine) {
			return readScontrol(lines, nodes)
		}
		return readConf(statements, nodes)
	case has(lines, listedGPU):
		return readGPUList(lines, nodes)
	case slices.ContainsFunc(lines, isSinfoHeader) || has(lines, mentionsGRES):
		return readSinfo(lines, nodes)
	}
	return readGPUQuery(lines, nodes)
}
