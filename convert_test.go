package nodus_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/big"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/nodus-runtime/nodus"
)

type Audit struct{ By string }

type order struct {
	Audit
	ID     int64          `json:"id"`
	Note   string         `json:"note,omitempty"`
	Secret string         `json:"-"`
	Lines  map[int]uint8  `json:"lines"`
	Next   *order         `json:"next"`
	Extra  map[string]any `json:"extra,omitempty"`
}

func TestValuesSurviveARoundTrip(t *testing.T) {
	rt := newRuntime(t, nodus.Options{})
	for _, tt := range []struct {
		value any
		seen  string
	}{
		{"café", "'café'"},
		{-1.5, "-1.5"},
		{int64(math.MinInt64), "-9223372036854775808n"},
		{uint64(math.MaxUint64), "18446744073709551615n"},
		{new(big.Int).Lsh(big.NewInt(1), 70), "1180591620717411303424n"},
		{[]byte{1, 255}, "<Buffer 01 ff>"},
		{[2]bool{true, false}, "[ true, false ]"},
		{time.UnixMilli(86_400_001), "1970-01-02T00:00:00.001Z"},
		{new(time.UnixMilli(1)), "1970-01-01T00:00:00.001Z"},
		{netip.MustParseAddr("10.0.0.1"), "'10.0.0.1'"},
		{map[string]any{"__proto__": []any{1.0, nil}}, "{ ['__proto__']: [ 1, null ] }"},
		{order{Audit: Audit{"me"}, ID: 7, Lines: map[int]uint8{2: 3}}, "{ By: 'me', id: 7, lines: { '2': 3 }, next: null }"},
	} {
		check(t, rt.SetGlobal("value", tt.value))
		expect(t, rt, `require("util").inspect(value)`, tt.seen)
		back := reflect.New(reflect.TypeOf(tt.value))
		check(t, eval[nodus.Value](t, rt, "value").Decode(back.Interface()))
		if got := back.Elem().Interface(); !reflect.DeepEqual(got, tt.value) {
			t.Errorf("got back %#v, want %#v", got, tt.value)
		}
	}
}

func TestDecodeRefusesWhatDoesNotFit(t *testing.T) {
	rt := newRuntime(t, nodus.Options{})
	for _, tt := range []struct {
		source string
		target any
		want   string
	}{
		{"1.5", new(int), "number (1.5) does not fit a Go int"},
		{"256", new(uint8), "number (256) does not fit a Go uint8"},
		{"-1", new(uint), "number (-1) does not fit a Go uint"},
		{"'1'", new(int), "string does not fit a Go int"},
		{"({next: {lines: {1: 'x'}}})", new(order), ".next.lines.1: a JavaScript string"},
		{"const cycle = {}; cycle.next = cycle", new(order), "circular"},
		{"({get id() { throw new RangeError('no') }})", new(order), "RangeError: no"},
	} {
		if err := eval[nodus.Value](t, rt, tt.source).Decode(tt.target); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: error %v, want one with %q", tt.source, err, tt.want)
		}
	}
	cycle := &order{}
	cycle.Next = cycle
	for _, unfit := range []any{cycle, make(chan int), eval[nodus.Value](t, newRuntime(t, nodus.Options{}), "({})")} {
		if rt.SetGlobal("x", unfit) == nil {
			t.Errorf("SetGlobal accepted a %T", unfit)
		}
	}
}

func TestTypedFunctions(t *testing.T) {
	rt := newRuntime(t, nodus.Options{})
	check(t, rt.SetGlobal("go", map[string]any{
		"join":  func(separator string, parts ...string) string { return strings.Join(parts, separator) },
		"cut":   strings.Cut,
		"twice": func(f func(int) (int, error)) (int, error) { n, _ := f(1); return f(n) },
		"crash": func() { var p *order; p.ID++ },
		"later": nodus.Async(func(_ context.Context, n int) int { return n + 1 }),
	}))
	expect(t, rt, `go.join("-", "a", "b")`, "a-b")
	expect(t, rt, `go.cut("k=v", "=")`, "k,v,true")
	expect(t, rt, `go.twice((n) => n * 3)`, "9")
	expect(t, rt, `go.later(1).then(go.later)`, "3")
	expect(t, rt, `go.later("x").catch((e) => e.name)`, "TypeError")
	expect(t, rt, `try { go.join() } catch (e) { e.name }`, "TypeError")
	expect(t, rt, `try { go.crash() } catch (e) { e.message.slice(0, 11) }`, "panic in Go")
	expect(t, rt, `const mine = {}; try { go.twice(() => { throw mine }) } catch (e) { e === mine }`, "true")
}

func TestErrorsKeepTheirIdentity(t *testing.T) {
	rt := newRuntime(t, nodus.Options{})
	check(t, rt.SetGlobal("load", func() error { return fmt.Errorf("loading: %w", fs.ErrNotExist) }))
	_, err := rt.Eval(t.Context(), `(async function outer() { try { load() } catch (cause) { throw new Error("failed", { cause }) } })()`)
	thrown, ok := errors.AsType[*nodus.Error](err)
	if !ok || !errors.Is(err, fs.ErrNotExist) || thrown.Message != "failed" || !strings.Contains(thrown.Stack, "at outer") {
		t.Errorf("got %+v, want an Error from outer that wraps ErrNotExist", err)
	}
	expect(t, rt, "1 + 1", "2")
}

type closeCounter chan struct{}

func (c closeCounter) Close() error { c <- struct{}{}; return nil }

func TestTemplates(t *testing.T) {
	rt := newRuntime(t, nodus.Options{})
	named := nodus.NewFunctionTemplate(nil).SetMethod("greet", func(c *nodus.Call) (any, error) {
		name, err := c.This().Get("name")
		return "hi " + name.String(), err
	})
	closed := make(closeCounter, 1)
	user := nodus.NewFunctionTemplate(func(c *nodus.Call) (any, error) {
		if !c.IsConstruct() {
			return "called", nil
		}
		return nil, errors.Join(c.This().Set("name", c.Arg(0)), c.This().Wrap(closed))
	}).Inherit(named).SetStatic("kind", 1).SetAccessor("wraps", func(c *nodus.Call) (any, error) {
		return c.This().Wrapped() == closed, nil
	}, nil)
	check(t, errors.Join(rt.SetGlobal("User", user), rt.SetGlobal("Named", named)))
	expect(t, rt, `class Admin extends User {}; var a = new Admin("a"); [User(), User.kind, a.greet(), a.wraps, a instanceof Named]`,
		"called,1,hi a,true,true")
	check(t, rt.Close())
	if len(closed) != 1 {
		t.Error("the wrapped value was not closed with the runtime")
	}
}

func TestReadersAndWritersAreStreams(t *testing.T) {
	rt := newRuntime(t, nodus.Options{})
	text := strings.Repeat("0123456789", 30_000)
	var sink strings.Builder
	check(t, errors.Join(rt.SetGlobal("source", strings.NewReader(text)), rt.SetGlobal("sink", &sink)))
	eval[any](t, rt, `require("stream/promises").pipeline(source, sink)`)
	if sink.String() != text {
		t.Errorf("copied %d bytes, want %d", sink.Len(), len(text))
	}

	ends := eval[struct {
		In  io.WriteCloser
		Out io.Reader
	}](t, rt, `const through = new (require("stream").PassThrough)(); ({ in: through, out: through })`)
	go func() {
		_, _ = io.WriteString(ends.In, text)
		_ = ends.In.Close()
	}()
	if got, err := io.ReadAll(ends.Out); err != nil || !bytes.Equal(got, []byte(text)) {
		t.Errorf("read %d bytes (%v), want %d", len(got), err, len(text))
	}
}
