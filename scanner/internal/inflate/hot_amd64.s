//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define ENTRY     AX  // litLen entry for the next bits
#define BITS      BX
#define COUNT     CX  // unread bits in BITS; only the low six bits are meaningful
#define DISTANCE  DX  // a distance entry, then the distance
#define IN        SI
#define OUT       DI
#define TABLES    R8
#define IN_LIMIT  R9
#define OUT_LIMIT R10
#define FLOOR     R11
#define TEMP      R12
#define FROM      R13
#define TAKEN     R14 // the entry just consumed, then the match length
#define LOW_SIX   R15

// REFILL raises COUNT to at least 56 and leaves all 64 bits of BITS true to
// the stream. Until the next one, 52 bits may be consumed with a whole root
// index to spare, which keeps refills out of the chain from lookup to lookup.
#define REFILL \
	SHLXQ COUNT, (IN), TEMP;    \
	ORQ   TEMP, BITS;           \
	ANDNL LOW_SIX, COUNT, TEMP; \
	SHRL  $3, TEMP;             \
	ADDQ  TEMP, IN;             \
	ORL   $56, COUNT

#define CONSUME(size) \
	SHRXQ size, BITS, BITS; \
	SUBL  size, COUNT

#define LOOK_UP_LITLEN \
	MOVL BITS, TEMP;                   \
	ANDL $const_litLenRootMask, TEMP;  \
	MOVL tables_litLen(TABLES)(TEMP*4), ENTRY

#define LOOK_UP_DISTANCE \
	MOVL BITS, TEMP;                    \
	ANDL $const_distanceRootMask, TEMP; \
	MOVL tables_distance(TABLES)(TEMP*4), DISTANCE

// TAKE_ENTRY starts both possible next lookups ahead of its branch, so that
// they finish while the processor recovers from mispredicting it.
#define TAKE_ENTRY \
	CONSUME(ENTRY);                    \
	MOVL  ENTRY, TAKEN;                \
	LOOK_UP_LITLEN;                    \
	LOOK_UP_DISTANCE;                  \
	RORXL $8, TAKEN, TEMP;             \
	MOVW  TEMP, (OUT);                 \
	SHRL  $16, TEMP;                   \
	MOVBLZX TEMP, TEMP;                \
	ADDQ  TEMP, OUT;                   \
	TESTB $const_entryKindMask, TAKEN; \
	JNZ   notLiterals

#define CHECK_MARGINS \
	CMPQ IN, IN_LIMIT;   \
	JAE  stop;           \
	CMPQ OUT, OUT_LIMIT; \
	JAE  stop

// func decodeHotAVX2(t *tables, in *input, out *output) (valid bool)
TEXT ·decodeHotAVX2(SB), NOSPLIT, $0-25
	MOVQ t+0(FP), TABLES
	MOVL $63, LOW_SIX
	MOVB $1, valid+24(FP)

	MOVQ out+16(FP), TEMP
	MOVQ output_buf(TEMP), OUT
	MOVQ output_buf+8(TEMP), OUT_LIMIT
	LEAQ -const_hotOutputMargin(OUT)(OUT_LIMIT*1), OUT_LIMIT
	MOVQ output_floor(TEMP), FLOOR
	ADDQ OUT, FLOOR
	ADDQ output_pos(TEMP), OUT

	MOVQ  in+8(FP), TEMP
	MOVQ  input_end(TEMP), IN_LIMIT
	LEAQ  (input_buf-const_hotInputMargin)(TEMP)(IN_LIMIT*1), IN_LIMIT
	MOVQ  input_bitPos(TEMP), TAKEN
	MOVQ  TAKEN, IN
	SHRQ  $3, IN
	LEAQ  input_buf(TEMP)(IN*1), IN
	XORL  BITS, BITS
	XORL  COUNT, COUNT
	REFILL
	ANDL  $7, TAKEN
	CONSUME(TAKEN)
	LOOK_UP_LITLEN

	PCALIGN $64

round:
	CHECK_MARGINS
	REFILL
	TAKE_ENTRY
	TAKE_ENTRY
	TAKE_ENTRY
	TAKE_ENTRY
	JMP round

	PCALIGN $32

notLiterals:
	REFILL
	TESTB   $const_entrySubtable, TAKEN
	JNZ     subtableOrRaw
	SHRL    $16, TAKEN
	MOVBLZX TAKEN, TAKEN

match:
	TESTB $const_entrySubtable, DISTANCE
	JNZ   distanceSubtable

distanceEntry:
	BZHIQ DISTANCE, BITS, FROM
	CONSUME(DISTANCE)
	LOOK_UP_LITLEN
	RORXL $8, DISTANCE, TEMP
	SHRXL TEMP, FROM, FROM
	SHRL  $16, DISTANCE
	ADDL  FROM, DISTANCE
	ADDL  $const_minMatch, TAKEN

	// Comparing sizes rather than addresses cannot wrap around.
	MOVQ OUT, TEMP
	SUBQ FLOOR, TEMP
	CMPQ DISTANCE, TEMP
	JA   corrupt
	MOVQ OUT, FROM
	SUBQ DISTANCE, FROM
	CMPL DISTANCE, TAKEN
	JB   overlapping

copyVectors:
	VMOVDQU (FROM), Y0
	VMOVDQU Y0, (OUT)
	CMPL    TAKEN, $32
	JA      copyMoreVectors

copied:
	// A distance takes at most 28 bits, which leaves enough for two entries.
	ADDQ TAKEN, OUT
	CHECK_MARGINS
	TAKE_ENTRY
	TAKE_ENTRY
	JMP  round

copyMoreVectors:
	MOVL $32, TEMP

copyNextVector:
	VMOVDQU (FROM)(TEMP*1), Y0
	VMOVDQU Y0, (OUT)(TEMP*1)
	ADDL    $32, TEMP
	CMPL    TEMP, TAKEN
	JB      copyNextVector
	JMP     copied

overlapping:
	// invalidDistance is zero, so it ends up here at no cost to other matches.
	CMPL DISTANCE, $32
	JAE  copyVectors
	CMPL DISTANCE, $1
	JB   corrupt
	JE   repeatByte

	// Only the first DISTANCE bytes of each store are right, and the next
	// store overwrites the rest.
	VMOVDQU (FROM), Y0
	JMP     repeatPattern

repeatByte:
	VPBROADCASTB (FROM), Y0
	MOVL         $32, DISTANCE

repeatPattern:
	XORL TEMP, TEMP

storePattern:
	VMOVDQU Y0, (OUT)(TEMP*1)
	ADDL    DISTANCE, TEMP
	CMPL    TEMP, TAKEN
	JB      storePattern
	JMP     copied

distanceSubtable:
	SHRL  $16, DISTANCE
	RORXL $const_distanceRootBits, BITS, TEMP
	ANDL  $(const_distanceSubSize-1), TEMP
	ADDL  TEMP, DISTANCE
	MOVL  tables_distance(TABLES)(DISTANCE*4), DISTANCE
	JMP   distanceEntry

subtableOrRaw:
	TESTB $const_entryMatch, TAKEN
	JNZ   raw
	SHRL  $8, TAKEN
	RORXL $const_litLenRootBits, BITS, TEMP
	ANDL  $(const_litLenSubSize-1), TEMP
	ADDL  TEMP, TAKEN
	MOVL  tables_litLen(TABLES)(TAKEN*4), TAKEN
	TESTB $const_entryKindMask, TAKEN
	JNZ   raw

	// A subtable holds only raw entries and single literals.
	CONSUME(TAKEN)
	LOOK_UP_LITLEN
	SHRL $8, TAKEN
	MOVB TAKEN, (OUT)
	INCQ OUT
	JMP  round

raw:
	RORXL $12, TAKEN, FROM
	ANDL  $15, FROM
	CMPL  FROM, $const_maxLengthExtra
	JA    stop
	RORXL $8, TAKEN, TEMP
	ANDL  $15, TEMP
	CONSUME(TEMP)
	BZHIL FROM, BITS, TEMP
	CONSUME(FROM)
	SHRL  $16, TAKEN
	ADDL  TEMP, TAKEN
	LOOK_UP_DISTANCE
	REFILL
	JMP   match

corrupt:
	MOVB $0, valid+24(FP)

stop:
	MOVQ in+8(FP), TEMP
	LEAQ input_buf(TEMP), FROM
	SUBQ FROM, IN
	SHLQ $3, IN
	ANDL LOW_SIX, COUNT
	SUBQ COUNT, IN
	MOVQ IN, input_bitPos(TEMP)
	MOVQ out+16(FP), TEMP
	SUBQ output_buf(TEMP), OUT
	MOVQ OUT, output_pos(TEMP)
	VZEROUPPER
	RET
