package siteimport

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// maxValues bounds memory, as decoding makes a struct of each item however short.
const maxValues = 1 << 23

// document has the top-level keys of every JSON format. A single Kubernetes node
// has no list around it.
type document struct {
	Nodes []slurmNode
	Sinfo []sinfoRow
	Items []kubernetesNode
	kubernetesNode
}

// slurmNode is from `scontrol --json`, or `sinfo --json` up to Slurm 22.05.
type slurmNode struct {
	Name, Architecture, GRES string
	Features, Partitions     textList
}

// sinfoRow is from `sinfo --json` since Slurm 23.02.
type sinfoRow struct {
	Nodes     struct{ Nodes textList }
	GRES      struct{ Total string }
	Features  struct{ Total textList }
	Partition struct{ Name string }
}

// textList is a comma-separated string in some releases, and an array in others.
type textList string

func (l *textList) UnmarshalJSON(data []byte) error {
	var items []string
	if json.Unmarshal(data, &items) == nil {
		*l = textList(strings.Join(items, ","))
		return nil
	}
	return json.Unmarshal(data, (*string)(l))
}

func readJSON(text string, nodes *fleet) error {
	if strings.Count(text, ",") > maxValues {
		return fmt.Errorf("the JSON has more than %d values; import a part of it", maxValues)
	}
	for text = strings.TrimSpace(text); text != ""; {
		if text[0] != '{' && shellPrompt.MatchString(text[:min(len(text), maxText)]) {
			_, rest, _ := strings.Cut(text, "\n")
			text = strings.TrimSpace(rest)
			continue
		}
		var d document
		decoder := json.NewDecoder(strings.NewReader(text))
		var wrongType *json.UnmarshalTypeError
		switch err := decoder.Decode(&d); {
		case errors.Is(err, io.ErrUnexpectedEOF):
			return errors.New("the JSON is cut short; save the command's whole output")
		case errors.As(err, &wrongType):
			return errUnrecognised
		case err != nil:
			return fmt.Errorf("the JSON is not valid: %s", printable(err.Error()))
		}
		if err := d.addTo(nodes); err != nil {
			return err
		}
		text = strings.TrimSpace(text[decoder.InputOffset():])
	}
	return nil
}

func (d document) addTo(nodes *fleet) error {
	if d.Kind != "" && d.Items == nil {
		d.Items = []kubernetesNode{d.kubernetesNode}
	}
	if d.Nodes == nil && d.Sinfo == nil && d.Items == nil {
		return errUnrecognised
	}
	for _, n := range d.Nodes {
		facts := node{cpu: n.Architecture, features: splitList(string(n.Features)), partitions: splitList(string(n.Partitions))}
		facts.devices, _ = parseGRES(n.GRES)
		if err := nodes.addSlurm(n.Name, facts); err != nil {
			return err
		}
	}
	for _, row := range d.Sinfo {
		facts := node{features: splitList(string(row.Features.Total)), partitions: splitList(row.Partition.Name)}
		facts.devices, _ = parseGRES(row.GRES.Total)
		if err := nodes.addSlurm(string(row.Nodes.Nodes), facts); err != nil {
			return err
		}
	}
	for _, item := range d.Items {
		if item.Kind != "" && !strings.EqualFold(item.Kind, "node") {
			return fmt.Errorf("the JSON has a %.40q, not nodes; run `kubectl get nodes -o json`", item.Kind)
		}
		if err := nodes.add(item.facts(), item.Metadata.Name); err != nil {
			return err
		}
	}
	return nil
}
