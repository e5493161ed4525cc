package main

// What tells V8 from the rest of the library that carries it.

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

const engineLibrary = "libnode.so.147"

var (
	isV8   = regexp.MustCompile(`^_Z[A-Z]*N[A-Z]*(2v8|5cppgc)\d`).MatchString
	isNode = regexp.MustCompile(`^(_Z[A-Z]*N[A-Z]*4node\d|napi_|node_)`).MatchString
)

// v8Constructors names V8's source files that have a static constructor.
var v8Constructors = []string{"code_memory_access.cc", "simd.cc", "token.cc"}

func onlyNodeNeeds(l *library, needed string) bool {
	v8Needs := []string{"libabsl_", "libicu", "libz.", "libstdc++.", "libgcc_s."}
	return l.name == engineLibrary && !slices.ContainsFunc(v8Needs, func(prefix string) bool { return strings.HasPrefix(needed, prefix) })
}

// skippedConstructors returns the offsets of Node's, and of the compiler's own, which has nothing to do here.
func skippedConstructors(l *library) map[uint64]bool {
	skipped := map[uint64]bool{}
	for _, symbol := range l.all {
		file, isOfFile := strings.CutPrefix(symbol.Name, "_GLOBAL__sub_I_")
		if symbol.Name == "frame_dummy" || isOfFile && l.name == engineLibrary && !slices.Contains(v8Constructors, file) {
			skipped[symbol.Value] = true
		}
	}
	return skipped
}

// eraseNode makes each of Node's functions a trap, and blanks its JavaScript.
func (p *program) eraseNode(l *library) {
	const breakpoint = 0xcc
	for _, symbol := range l.all {
		if isDefined(symbol) && isFunction(symbol) && isNode(symbol.Name) {
			copy(p.at(l.base+symbol.Value, symbol.Size), bytes.Repeat([]byte{breakpoint}, int(symbol.Size)))
		}
	}
	constants := l.file.Section(".rodata")
	for text := range bytes.SplitSeq(p.at(l.base+constants.Addr, constants.Size), []byte{0}) {
		if isScript(text) {
			clear(text)
		}
	}
}

// V8 has no text of several lines that speaks of modules in these ways.
func isScript(text []byte) bool {
	return bytes.Count(text, []byte("\n")) > 1 && slices.ContainsFunc([]string{"'use strict'", "require(", "module.exports"}, func(mark string) bool {
		return bytes.Contains(text, []byte(mark))
	})
}
