package encoding

import "golang.org/x/sys/cpu"

// hasVectors says whether the functions below may be called.
func hasVectors() bool { return cpu.X86.HasAVX512VBMI2 && cpu.X86.HasAVX512BW && cpu.X86.HasBMI2 }

// widenBlocks does widen's work for as long as whole blocks are valid and have no character of four bytes.
//
//go:noescape
func widenBlocks(text, out []byte) (read, written int)

// narrowBlocks does narrow's work for as long as whole blocks have no surrogate and are sure to fit.
//
//go:noescape
func narrowBlocks(units, out []byte) (read, written int)
