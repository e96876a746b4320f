// Package userfile reads the files that people write, however they were saved.
package userfile

import (
	"bytes"
	"encoding"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxYAML = 4 << 20

// MaxClusters is the most that a site file may have, written or imported.
const MaxClusters = 2000

// Decoded turns UTF-8, or UTF-16 with a byte order mark, into plain UTF-8.
func Decoded(data []byte) []byte {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return data
	}
	return text
}

// Text is Decoded with every line ending in \n.
func Text(data []byte) []byte { return []byte(lineEnds.Replace(string(Decoded(data)))) }

// A no-break space comes with text that is copied from a web page.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")

// A code fence comes with a file that is copied from Markdown.
var codeFence = regexp.MustCompile("(?m)^```\\w*$")

// Document is a decoded YAML file, which can say where its values stand.
type Document struct{ root *yaml.Node }

// Decode fills a struct from YAML or JSON. Keys may be in any letter case, a
// single value may stand for a list, and an unknown key is an error.
func Decode(data []byte, into any) (*Document, error) {
	if len(data) > maxYAML {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", maxYAML>>20)
	}
	decoder := yaml.NewDecoder(bytes.NewReader(codeFence.ReplaceAll(Text(data), nil)))
	var document, second yaml.Node
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) || err == nil && len(document.Content) == 0 {
		return nil, errors.New("it is empty")
	} else if err != nil {
		return nil, plain(err)
	}
	if err := decoder.Decode(&second); err == nil && len(second.Content) > 0 && second.Content[0].Tag != "!!null" {
		return nil, fmt.Errorf("line %d: a second document starts here; keep one per file", second.Line)
	} else if err != nil && !errors.Is(err, io.EOF) {
		return nil, plain(err)
	}
	root := document.Content[0]
	if err := (checker{}).check(root, reflect.TypeOf(into), "the file"); err != nil {
		return nil, err
	}
	if err := root.Decode(into); err != nil {
		return nil, plain(err)
	}
	return &Document{root}, nil
}

var libraryWords = regexp.MustCompile(`^yaml: (unmarshal errors:\s*)?`)

func plain(err error) error {
	text, _, _ := strings.Cut(libraryWords.ReplaceAllString(err.Error(), ""), "\n")
	if !strings.HasPrefix(text, "line ") {
		text = "line 1: " + text
	}
	if strings.Contains(text, "cannot start any token") {
		text += "; indent with spaces, not tabs"
	}
	return errors.New(text)
}

// checker remembers the nodes that it has seen, which aliases can repeat.
type checker map[*yaml.Node]bool

func (c checker) check(node *yaml.Node, t reflect.Type, what string) error {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if c[node] || node.Tag == "!!null" {
		return nil
	}
	c[node] = true
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if parser, ok := reflect.New(t).Interface().(encoding.TextUnmarshaler); ok && node.Kind == yaml.ScalarNode {
		node.Tag = "!!str"
		return at(node, parser.UnmarshalText([]byte(node.Value)))
	} else if ok {
		return at(node, fmt.Errorf("%s must be a single value", what))
	}
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		return c.checkMapping(node, t, what)
	case reflect.Slice:
		if node.Kind == yaml.ScalarNode {
			*node = yaml.Node{Kind: yaml.SequenceNode, Line: node.Line, Content: []*yaml.Node{new(*node)}}
		}
		if node.Kind != yaml.SequenceNode {
			return at(node, fmt.Errorf("%s must be a list, with a dash before each item", what))
		}
		for _, item := range node.Content {
			if err := c.check(item, t.Elem(), "each item of "+what); err != nil {
				return err
			}
		}
	default:
		if node.Kind != yaml.ScalarNode {
			return at(node, fmt.Errorf("%s must be a single value", what))
		}
		if t.Kind() == reflect.Int && node.Tag != "!!int" {
			return at(node, fmt.Errorf("%s must be a whole number, not %.40q", what, node.Value))
		}
	}
	return nil
}

func (c checker) checkMapping(node *yaml.Node, t reflect.Type, what string) error {
	if node.Kind != yaml.MappingNode {
		return at(node, fmt.Errorf("%s must be keys with values, such as `name: x`", what))
	}
	for pair := range slices.Chunk(node.Content, 2) {
		key, valueType := pair[0], t
		var err error
		switch {
		case key.Tag == "!!merge":
		case t.Kind() == reflect.Map:
			valueType = t.Elem()
		default:
			valueType, err = fieldFor(key, t)
		}
		if err == nil {
			err = c.check(pair[1], valueType, key.Value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// fieldFor also rewrites the key to its usual spelling.
func fieldFor(key *yaml.Node, t reflect.Type) (reflect.Type, error) {
	wanted := strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(key.Value))
	var names []string
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if name == wanted {
			key.Value = name
			return field.Type, nil
		}
		names = append(names, name)
	}
	return nil, at(key, fmt.Errorf("unknown key %.40q; %s", key.Value, Choices(wanted, slices.DeleteFunc(names, func(n string) bool { return n == "" }))))
}

// Choices words the alternatives to a name that was not found.
func Choices(typed string, names []string) string {
	typed = strings.ToLower(typed[:min(len(typed), 80)])
	for _, name := range names {
		if len(typed) > 3 && levenshtein.Similarity(typed, strings.ToLower(name), nil) >= 0.7 {
			return fmt.Sprintf("did you mean %q?", name)
		}
	}
	return fmt.Sprintf("the choices are %.400s", strings.Join(names, ", "))
}

func at(node *yaml.Node, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("line %d: %w", node.Line, err)
}

// At adds the line of the value that a path of keys and list indexes leads to,
// or of the nearest one above it. A nil Document adds nothing.
func (d *Document) At(err error, path ...any) error {
	if d == nil {
		return err
	}
	node := d.root
	for _, step := range path {
		if index, ok := step.(int); ok && node.Kind == yaml.SequenceNode && index < len(node.Content) {
			node = node.Content[index]
		}
		for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
			if node.Content[i].Value == step {
				node = node.Content[i+1]
				break
			}
		}
	}
	return at(node, err)
}
