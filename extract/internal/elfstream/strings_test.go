package elfstream

import (
	"strings"
	"testing"
)

// The cubins of cuDNN 8.9 have 300,000 slashes between zeros, and patchelf has moved its names behind them.
func TestChanceStringsDoNotUseUpTheBudget(t *testing.T) {
	slashes := strings.Repeat("\x00/\x00\x01", 300_000)
	data := []byte(slashes + "\x00/opt\x00")

	index := stringIndex{needles: linkageNeedles}
	index.collect(data, 0, 0, len(data))
	index.sort()

	first, last := index.at(1), index.at(uint64(len(slashes)+1))
	if first != "/" || last != "/opt" || index.overflowed() {
		t.Errorf("got %q and %q, after %d bytes", first, last, index.spent)
	}
}
