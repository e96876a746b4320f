package siteimport

import (
	"cmp"
	"strings"
)

// readScontrol reads `scontrol show nodes`, with or without -o.
func readScontrol(lines []line, nodes *fleet) error {
	for len(lines) > 0 {
		end := 1
		for end < len(lines) && !strings.HasPrefix(strings.ToLower(lines[end].trimmed()), "nodename=") {
			end++
		}
		if values := scontrolValues(lines[:end]); values["nodename"] != "" {
			facts := node{
				cpu:        values["arch"],
				features:   splitList(cmp.Or(values["availablefeatures"], values["features"])),
				partitions: splitList(values["partitions"]),
			}
			facts.devices, _ = parseGRES(values["gres"])
			if err := nodes.addSlurm(values["nodename"], facts); err != nil {
				return lines[0].wrap(err)
			}
		}
		lines = lines[end:]
	}
	return nil
}

func scontrolValues(record []line) map[string]string {
	values := map[string]string{}
	for _, l := range record {
		for word := range strings.FieldsSeq(l.text) {
			key, value, _ := strings.Cut(word, "=")
			key = strings.ToLower(key)
			// These come last, and are free text that can look like settings.
			if key == "reason" || key == "comment" || key == "extra" {
				return values
			}
			values[key] = cmp.Or(values[key], value)
		}
	}
	return values
}
