package siteimport

import (
	"cmp"
	"regexp"
	"strings"
)

var setting = regexp.MustCompile(`(\w+)\s*=\s*("[^"]*"|\S*)`)

// confStatements removes comments and joins the lines that end in a backslash.
func confStatements(lines []line) (statements []line) {
	var joined strings.Builder
	first := 0
	for i, l := range lines {
		text, _, _ := strings.Cut(l.text, "#")
		text, continues := strings.CutSuffix(strings.TrimRight(text, " \t"), `\`)
		first = cmp.Or(first, l.number)
		if joined.WriteString(text); !continues || i == len(lines)-1 {
			statements = append(statements, line{first, joined.String()})
			joined.Reset()
			first = 0
		}
	}
	return statements
}

// readConf reads slurm.conf and gres.conf, or both in one.
func readConf(statements []line, nodes *fleet) error {
	var defaults node
	for _, statement := range statements {
		if !confLine.MatchString(statement.trimmed()) {
			continue
		}
		values := map[string]string{}
		for _, match := range setting.FindAllStringSubmatch(statement.text, -1) {
			values[strings.ToLower(match[1])] = strings.Trim(match[2], `"`)
		}
		hosts, facts := values["nodename"], defaults
		if gres, ok := values["gres"]; ok {
			facts.devices, _ = parseGRES(gres)
		}
		for _, key := range []string{"feature", "features"} {
			if features, ok := values[key]; ok {
				facts.features = splitList(features)
			}
		}
		var err error
		switch {
		case strings.EqualFold(values["name"], "gpu") && values["count"] != "0":
			err = nodes.addSlurm(hosts, node{declared: []device{{name: values["type"], gres: values["type"]}}})
		case strings.EqualFold(values["autodetect"], "nvml") && hosts != "":
			err = nodes.addSlurm(hosts, node{declared: []device{{}}})
		case hosts == "" || values["name"] != "" || values["autodetect"] != "":
		case strings.EqualFold(hosts, "default"):
			defaults = facts
		default:
			err = nodes.addSlurm(hosts, facts)
		}
		if err != nil {
			return statement.wrap(err)
		}
	}
	return nil
}
