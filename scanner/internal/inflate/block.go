package inflate

const (
	blockStored = iota
	blockFixed
	blockDynamic
)

// The code length alphabet describes a dynamic block's two codes. Symbols
// below these three are lengths themselves.
const (
	repeatPrevious = 16 + iota
	repeatZeroShort
	repeatZeroLong
	codeLengthSymbols
)

var codeLengthOrder = [codeLengthSymbols]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

func (d *decoder) readBlockHeader() error {
	in := &d.in
	in.refill()
	d.finalBlock = in.takeBits(1) == 1
	valid := false
	switch in.takeBits(2) {
	case blockStored:
		in.alignToByte()
		d.stage, d.storedLeft = stageStoredData, in.takeBits(16)
		valid = d.storedLeft^in.takeBits(16) == 0xffff
	case blockFixed:
		d.stage, d.tables = stageHuffmanData, fixedTables()
		valid = true
	case blockDynamic:
		d.stage, d.tables = stageHuffmanData, &d.dynamicTables
		valid = d.readDynamicCodes()
	}
	return in.verdict(valid)
}

func (d *decoder) endBlock() {
	d.stage = stageBlockHeader
	if d.finalBlock {
		d.stage = stageMemberTrailer
	}
}

func (d *decoder) copyStored(out *output) error {
	if d.storedLeft == 0 {
		d.endBlock()
		return nil
	}
	data, err := d.in.takeUpTo(min(d.storedLeft, len(out.buf)-out.pos))
	out.pos += copy(out.buf[out.pos:], data)
	d.storedLeft -= len(data)
	return err
}

// readDynamicCodes consumes under 300 bytes, so one refill covers it.
func (d *decoder) readDynamicCodes() (valid bool) {
	in := &d.in
	litLenCount := in.takeBits(5) + firstLengthSymbol
	distanceCount := in.takeBits(5) + 1
	codeLengthCount := in.takeBits(4) + 4
	if litLenCount > litLenSymbols || distanceCount > distanceSymbols {
		return false
	}
	var codeLengthLengths [codeLengthSymbols]uint8
	for _, symbol := range codeLengthOrder[:codeLengthCount] {
		codeLengthLengths[symbol] = uint8(in.takeBits(3))
	}
	var table codeLengthTable
	var storage [litLenSymbols + distanceSymbols]uint8
	lengths := storage[:litLenCount+distanceCount]
	return table.build(codeLengthLengths[:]) &&
		readCodeLengths(in, &table, lengths) &&
		d.builder.build(&d.dynamicTables, lengths[:litLenCount], lengths[litLenCount:])
}

// readCodeLengths fills lengths, which must start out zeroed.
func readCodeLengths(in *input, table *codeLengthTable, lengths []uint8) (valid bool) {
	i := 0
	for i < len(lengths) {
		entry := table[in.peek()%uint64(len(table))]
		if entry.bits == 0 {
			in.bitPos++
			return false
		}
		in.bitPos += int(entry.bits)
		switch entry.symbol {
		case repeatPrevious:
			end := i + 3 + in.takeBits(2)
			if i == 0 || end > len(lengths) {
				return false
			}
			for ; i < end; i++ {
				lengths[i] = lengths[i-1]
			}
		case repeatZeroShort:
			i += 3 + in.takeBits(3)
		case repeatZeroLong:
			i += 11 + in.takeBits(7)
		default:
			lengths[i] = entry.symbol
			i++
		}
	}
	return i == len(lengths)
}
