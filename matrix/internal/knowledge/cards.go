package knowledge

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agext/levenshtein"

	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// Card is a row of gpus.csv.
type Card struct {
	Name       string
	Capability Capability
	MemoryGB   []int
	Class      string
	// CPU is set where the card comes with its processor.
	CPU     string
	Aliases []string
	Source  string
}

func (d *Data) loadCards(text []byte) error {
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil {
		return err
	}
	list := func(cell string) []string { return strings.FieldsFunc(cell, func(r rune) bool { return r == '|' }) }
	d.cardsByKey = map[string][]Card{}
	for _, row := range rows[1:] {
		card := Card{Name: row[0], Class: row[3], CPU: row[4], Aliases: list(row[5]), Source: row[6]}
		var known bool
		if card.Capability, known = d.Capability(Capability{CC: version.Parse(row[1])}.Arch()); !known {
			return fmt.Errorf("%s has a capability that platform.yaml lacks", card.Name)
		}
		for _, size := range list(row[2]) {
			card.MemoryGB = append(card.MemoryGB, version.Parse(size).Part(0))
		}
		d.Cards = append(d.Cards, card)
		for _, key := range card.keys() {
			d.cardsByKey[key] = append(d.cardsByKey[key], card)
		}
	}
	return nil
}

func (c Card) keys() (keys []string) {
	for _, name := range append([]string{c.Name}, c.Aliases...) {
		keys = append(keys, cardKey(name))
	}
	return slices.Compact(slices.Sorted(slices.Values(keys)))
}

var notAlphanumeric = regexp.MustCompile(`[^a-z0-9]+`)

// cardKey folds the spellings of nvidia-smi, Slurm and Kubernetes into one.
func cardKey(name string) string {
	return strings.TrimPrefix(notAlphanumeric.ReplaceAllString(strings.ToLower(name), ""), "nvidia")
}

var (
	sliceSuffix  = regexp.MustCompile(`(?i)(?:[-_ ]+mig)?[-_ ]+(?:\dc\.)?\dg[._]?(\d+)gb(?:[+.]\w+)?(?:-shared)?$|[-_ ](?:shared|mig-invalid|mig)$`)
	memorySuffix = regexp.MustCompile(`(?i)[-_ ](\d{1,3}) ?gb?(?:$|[-_ ])`)
	// decorations vary between tools, and never tell two capabilities apart.
	decorations = regexp.MustCompile(`(?i)(?:^|[-_ ])(?:tesla|geforce|pcie|sxm\d?|hbm\de?|\d{1,3} ?gb?)\b`)
)

// FindCards returns the cards that a name can mean, and the memory that the name
// states, if any. A MIG slice is found as its card.
func (d *Data) FindCards(name string) (cards []Card, memoryGB int) {
	name = strings.TrimSpace(name)
	if match := sliceSuffix.FindStringSubmatch(name); match != nil {
		memoryGB, _ = strconv.Atoi(match[1])
		name = strings.TrimSuffix(name, match[0])
	}
	cards = d.cardsByKey[cardKey(name)]
	if len(cards) == 0 {
		cards = d.cardsByKey[cardKey(decorations.ReplaceAllString(strings.ReplaceAll(name, "_", " "), ""))]
	}
	if match := memorySuffix.FindStringSubmatch(name); match != nil && memoryGB == 0 && len(cards) == 1 {
		if stated, _ := strconv.Atoi(match[1]); slices.Contains(cards[0].MemoryGB, stated) {
			memoryGB = stated
		}
	}
	return cards, memoryGB
}

// SimilarCards returns up to three names close to an unknown one.
func (d *Data) SimilarCards(name string) (names []string) {
	key := cardKey(name[:min(len(name), 80)])
	score := map[string]float64{}
	for _, card := range d.Cards {
		for _, candidate := range card.keys() {
			score[card.Name] = max(score[card.Name], levenshtein.Similarity(key, candidate, nil))
		}
		if score[card.Name] >= 0.5 {
			names = append(names, card.Name)
		}
	}
	// Among equals, the newer card is the likelier one.
	slices.Reverse(names)
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(score[b], score[a]) })
	return names[:min(len(names), 3)]
}
