package inflate

import (
	"bytes"
	"math/bits"
	"slices"
	"sync"
)

// canonicalCode hands out the codewords of a Huffman code in symbol order. It
// holds the next codeword of each length.
type canonicalCode [maxCodeBits + 1]uint32

// init reports whether lengths describe a usable code. As in zlib, the only
// incomplete codes allowed are the empty one and a lone one-bit codeword.
func (c *canonicalCode) init(lengths []uint8) bool {
	var counts [maxCodeBits + 1]uint32
	for _, length := range lengths {
		counts[length&maxCodeBits]++
	}
	var used uint32
	for length := 1; length <= maxCodeBits; length++ {
		c[length] = used << 1
		used = c[length] + counts[length]
	}
	return used == 1<<maxCodeBits || used == 0 || used == 1<<(maxCodeBits-1) && counts[1] == 1
}

// next returns a codeword in stream order, with its first bit lowest.
func (c *canonicalCode) next(length uint32) uint32 {
	word := c[length&maxCodeBits]
	c[length&maxCodeBits]++
	return uint32(bits.Reverse16(uint16(word))) >> ((16 - length) & 15)
}

// subtableNumber numbers the root slots that long codewords begin with. A
// canonical code gives them the highest prefixes, so counting down is dense.
func subtableNumber(word uint32, rootBits int) uint32 {
	return bits.Reverse32(^word) >> (32 - rootBits)
}

// fillSlots stores entry at every index whose low length bits are word.
func fillSlots[Entry any](table []Entry, word, length uint32, entry Entry) {
	for i := int(word); i < len(table); i += 1 << (length & maxCodeBits) {
		table[i] = entry
	}
}

// codeLengthTable decodes the code length alphabet. Zero bits mark an invalid code.
type codeLengthTable [1 << 7]codeLengthEntry

type codeLengthEntry struct{ symbol, bits uint8 }

func (t *codeLengthTable) build(lengths []uint8) bool {
	var code canonicalCode
	if !code.init(lengths) {
		return false
	}
	for symbol, length := range lengths {
		if length != 0 {
			fillSlots(t[:], code.next(uint32(length)), uint32(length), codeLengthEntry{uint8(symbol), length})
		}
	}
	return true
}

var fixedTables = sync.OnceValue(func() *tables {
	run := func(length byte, count int) []byte { return bytes.Repeat([]byte{length}, count) }
	t := new(tables)
	new(tableBuilder).build(t, slices.Concat(run(8, 144), run(9, 112), run(7, 24), run(8, 8)), run(5, 32))
	return t
})

// codeword is a bit string and the litLen entry it decodes to.
type codeword struct{ word, entry uint32 }

// codewordsBySize groups the codewords that fit the root table by their size.
type codewordsBySize struct {
	counts [litLenRootBits + 1]int
	// There are 256 literals, and 257 ways to spell a match length.
	groups [litLenRootBits + 1][257]codeword
}

func (c *codewordsBySize) add(size, word, entry uint32) {
	c.groups[size][c.counts[size]] = codeword{word, entry}
	c.counts[size]++
}

func (c *codewordsBySize) ofSize(size int) []codeword {
	return c.groups[size][:c.counts[size]]
}

// tableBuilder is the scratch space for building tables.
type tableBuilder struct {
	literals, matches, raw codewordsBySize
	long                   []longCodeword
	longStorage            [litLenSymbols]longCodeword
}

type longCodeword struct {
	codeword
	size uint32
}

// build reports whether both codes are usable. If so it has overwritten every
// slot a lookup can reach, so nothing of the previous block shows through.
func (b *tableBuilder) build(t *tables, litLenLengths, distanceLengths []uint8) bool {
	var litLenCode, distanceCode canonicalCode
	if !litLenCode.init(litLenLengths) || !distanceCode.init(distanceLengths) {
		return false
	}
	copy(t.literalBits[:], litLenLengths)
	b.groupCodewords(&litLenCode, litLenLengths)
	b.fillLitLenRoot((*[1 << litLenRootBits]uint32)(t.litLen[:]))
	b.fillLitLenSubtables(t)
	fillDistances(t, &distanceCode, distanceLengths)
	return true
}

func (b *tableBuilder) groupCodewords(code *canonicalCode, lengths []uint8) {
	clear(b.literals.counts[:])
	clear(b.matches.counts[:])
	clear(b.raw.counts[:])
	b.long = b.longStorage[:0]
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		size := uint32(length)
		word := code.next(size)
		group, entry := &b.literals, oneLiteral|uint32(symbol)<<8|size
		if symbol >= endOfBlockSymbol {
			base, extraBits := lengthRange(uint32(symbol))
			if extraBits <= maxLengthExtra && size+extraBits <= litLenRootBits {
				for extra := range uint32(1) << extraBits {
					b.matches.add(size+extraBits, word|extra<<size, entryMatch|(size+extraBits)|(base+extra-minMatch)<<16)
				}
				continue
			}
			group, entry = &b.raw, rawEntry(size, extraBits, base)
		}
		if size <= litLenRootBits {
			group.add(size, word, entry)
		} else {
			b.long = append(b.long, longCodeword{codeword{word, entry}, size})
		}
	}
}

// fillLitLenRoot grows the table one index bit at a time. Doubling it by a
// bulk copy repeats the shorter entries, so each entry is computed only once.
func (b *tableBuilder) fillLitLenRoot(root *[1 << litLenRootBits]uint32) {
	root[0] = rawEntry(1, extraInvalid, minMatch)
	for size := 1; size <= litLenRootBits; size++ {
		half := 1 << (size - 1)
		copy(root[half:], root[:half])
		for _, group := range [...]*codewordsBySize{&b.literals, &b.matches, &b.raw} {
			for _, single := range group.ofSize(size) {
				root[single.word&litLenRootMask] = single.entry
			}
		}
		for firstSize := 1; firstSize < size; firstSize++ {
			firsts := b.literals.ofSize(firstSize)
			if len(firsts) == 0 {
				continue
			}
			for _, second := range b.literals.ofSize(size - firstSize) {
				literalMovedUp := second.entry&^0xff00 | second.entry&0xff00<<8
				fillPairs(root, firsts, second.word<<firstSize, literalMovedUp)
			}
			for _, second := range b.matches.ofSize(size - firstSize) {
				fillPairs(root, firsts, second.word<<firstSize, second.entry)
			}
		}
	}
}

func fillPairs(root *[1 << litLenRootBits]uint32, firsts []codeword, secondWord, secondEntry uint32) {
	for _, first := range firsts {
		root[(first.word|secondWord)&litLenRootMask] = first.entry + secondEntry
	}
}

func (b *tableBuilder) fillLitLenSubtables(t *tables) {
	for _, long := range b.long {
		start := 1<<litLenRootBits + subtableNumber(long.word, litLenRootBits)*litLenSubSize
		t.litLen[long.word&litLenRootMask] = entrySubtable | start<<8
		fillSlots(t.litLen[start:start+litLenSubSize], long.word>>litLenRootBits, long.size-litLenRootBits, long.entry)
	}
}

func fillDistances(t *tables, code *canonicalCode, lengths []uint8) {
	root := t.distance[:1<<distanceRootBits]
	if complete := code[maxCodeBits] > 1<<(maxCodeBits-1); !complete {
		fillSlots(root, 0, 0, distanceEntry(1, 0, invalidDistance))
	}
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		size := uint32(length)
		word := code.next(size)
		base, extraBits := distanceRange(uint32(symbol))
		entry := distanceEntry(size, extraBits, base)
		if size <= distanceRootBits {
			fillSlots(root, word, size, entry)
			continue
		}
		start := 1<<distanceRootBits + subtableNumber(word, distanceRootBits)*distanceSubSize
		root[word&distanceRootMask] = entrySubtable | start<<16
		fillSlots(t.distance[start:start+distanceSubSize], word>>distanceRootBits, size-distanceRootBits, entry)
	}
}

// lengthRange computes the table of lengths in RFC 1951, section 3.2.5.
func lengthRange(symbol uint32) (base, extraBits uint32) {
	switch index := symbol - firstLengthSymbol; {
	case symbol == endOfBlockSymbol:
		return minMatch, extraEndOfBlock
	case symbol >= litLenSymbols:
		return minMatch, extraInvalid
	case symbol == litLenSymbols-1:
		return maxMatch, 0
	case index < 4:
		return minMatch + index, 0
	default:
		extraBits = index/4 - 1
		return minMatch + (4+index%4)<<extraBits, extraBits
	}
}

// distanceRange computes the table of distances in RFC 1951, section 3.2.5.
func distanceRange(symbol uint32) (base, extraBits uint32) {
	switch {
	case symbol >= distanceSymbols:
		return invalidDistance, 0
	case symbol < 2:
		return 1 + symbol, 0
	default:
		extraBits = symbol/2 - 1
		return 1 + (2+symbol%2)<<extraBits, extraBits
	}
}
