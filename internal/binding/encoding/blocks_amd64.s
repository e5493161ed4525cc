#include "textflag.h"

#define WORDS(value, reg) MOVL $value, CX; VPBROADCASTW CX, reg
#define DWORDS(value, reg) MOVL $value, CX; VPBROADCASTD CX, reg
#define BELOW $1
#define AT_LEAST $5

// Decodes a character at each of 32 positions, and keeps those that do not begin at a continuation byte.
TEXT ·widenBlocks(SB), NOSPLIT, $0-64
	MOVQ text_base+0(FP), SI
	MOVQ text_len+8(FP), R8
	MOVQ out_base+24(FP), DI
	XORL AX, AX // read
	XORL BX, BX // written
	XORL R12, R12 // the bytes of this block that finish the last one's character, as a mask
	WORDS(0x1f, Z16)
	WORDS(0x3f, Z17)
	WORDS(0x80, Z18)
	WORDS(0xc0, Z19)
	WORDS(0xe0, Z20)
	WORDS(0xf0, Z21)
	WORDS(0x800, Z22)
	WORDS(0xd800, Z23)

block:
	LEAQ      34(AX), CX
	CMPQ      CX, R8
	JGT       done
	VPMOVZXBW (SI)(AX*1), Z0
	VPMOVZXBW 1(SI)(AX*1), Z1
	VPMOVZXBW 2(SI)(AX*1), Z2
	VPCMPUW   AT_LEAST, Z19, Z0, K1 // leads of two bytes or more
	VPCMPUW   AT_LEAST, Z20, Z0, K2 // of three or more
	VPCMPUW   AT_LEAST, Z21, Z0, K3 // of four
	VPANDD    Z19, Z0, Z3
	VPCMPEQW  Z18, Z3, K4           // continuation bytes
	VPANDD    Z19, Z2, Z3
	VPCMPEQW  Z18, Z3, K5           // the same, two bytes on

	// The continuation bytes must be just those that the leads call for, which may reach into the next block.
	KMOVD K2, R10
	KMOVD K1, R11
	SHLQ  $1, R10
	ORQ   R11, R10
	SHLQ  $1, R10
	ORQ   R12, R10      // called for
	KMOVD K5, R11
	SHLQ  $2, R11
	ANDQ  R10, R11
	KMOVD K4, R9
	ORQ   R9, R11       // present
	CMPQ  R10, R11
	JNE   done

	VPANDD    Z16, Z0, Z3
	VPSLLW    $6, Z3, Z3
	VPANDD    Z17, Z1, Z1
	VPORD     Z1, Z3, Z3
	VMOVDQU16 Z3, K1, Z0
	VPSLLW    $6, Z3, Z3
	VPANDD    Z17, Z2, Z2
	VPORD     Z2, Z3, Z3
	VMOVDQU16 Z3, K2, Z0

	// Overlong forms and surrogates are not valid.
	VPCMPUW  BELOW, Z18, Z0, K1, K5
	VPCMPUW  BELOW, Z22, Z0, K2, K6
	KORD     K5, K6, K5
	VPSUBW   Z23, Z0, Z3
	VPCMPUW  BELOW, Z22, Z3, K6
	KORD     K5, K6, K5
	KORTESTD K3, K5
	JNZ      done

	KNOTD       K4, K4
	VPCOMPRESSW Z0, K4, Z0
	VMOVDQU16   Z0, (DI)(BX*1)
	NOTL        R9
	POPCNTL     R9, R9
	LEAQ        (BX)(R9*2), BX
	SHRQ        $32, R10
	MOVQ        R10, R12
	ADDQ        $32, AX
	JMP         block

done:
	POPCNTL R12, R12
	ADDQ    R12, AX
	VZEROUPPER
	MOVQ AX, read+48(FP)
	MOVQ BX, written+56(FP)
	RET

// Encodes each of 16 units in a lane of four bytes, and keeps the bytes that it needed.
TEXT ·narrowBlocks(SB), NOSPLIT, $0-64
	MOVQ  units_base+0(FP), SI
	MOVQ  units_len+8(FP), R8
	MOVQ  out_base+24(FP), DI
	MOVQ  out_len+32(FP), R9
	XORL  AX, AX // read
	XORL  BX, BX // written
	MOVQ  $0x1111111111111111, CX
	KMOVQ CX, K7 // the first byte of each lane
	MOVQ  $-1, R10
	DWORDS(0x3f, Z16)
	DWORDS(0x80, Z17)
	DWORDS(0x800, Z18)
	DWORDS(0xd800, Z19)
	DWORDS(0x80c0, Z20)
	DWORDS(0x8080e0, Z21)

block:
	LEAQ      32(AX), CX
	CMPQ      CX, R8
	JGT       done
	LEAQ      48(BX), CX
	CMPQ      CX, R9
	JGT       done
	VPMOVZXWD (SI)(AX*1), Z0
	VPSUBD    Z19, Z0, Z1
	VPCMPUD   BELOW, Z18, Z1, K1
	KORTESTW  K1, K1
	JNZ       done
	VPCMPUD   AT_LEAST, Z17, Z0, K1 // two bytes or more
	VPCMPUD   AT_LEAST, Z18, Z0, K2 // three

	VPANDD Z16, Z0, Z1
	VPSLLD $8, Z1, Z1
	VPSRLD $6, Z0, Z2
	VPANDD Z16, Z2, Z2
	VPORD  Z2, Z1, Z1 // the last twelve bits, in two bytes
	VPSRLD $12, Z0, Z2
	VPORD  Z20, Z1, K1, Z0
	VPSLLD $8, Z1, Z1
	VPORD  Z2, Z1, Z1
	VPORD  Z21, Z1, K2, Z0

	VPTESTMB    Z0, Z0, K1
	KORQ        K7, K1, K1
	VPCOMPRESSB Z0, K1, Z0
	KMOVQ       K1, CX
	POPCNTQ     CX, CX
	BZHIQ       CX, R10, DX
	KMOVQ       DX, K1
	VMOVDQU8    Z0, K1, (DI)(BX*1)
	ADDQ        CX, BX
	ADDQ        $32, AX
	JMP         block

done:
	VZEROUPPER
	MOVQ AX, read+48(FP)
	MOVQ BX, written+56(FP)
	RET
