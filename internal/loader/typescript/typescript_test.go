package typescript

import (
	"strings"
	"testing"
)

func TestTheCodeIsTheSameWithASourceMap(t *testing.T) {
	const source = "enum E { a }\nclass A { constructor(private b: number) {} }\n{ class A {} }"
	plain, mapped := Transform(source, false), Transform(source, true)
	if plain.Code == "" || plain.Code != mapped.Code || mapped.SourceMap == "" {
		t.Errorf("without a map: %+v; with one: %+v", plain, mapped)
	}
}

func TestFunctionsStandAloneUnlessOneIsRenamed(t *testing.T) {
	if code := Transform("const sha256 = () => { function utf8() {} }", false).Code; strings.Contains(code, "__name") {
		t.Errorf("got a helper in %s", code)
	}
}

func TestAFailureCountsColumnsAsJavaScriptDoes(t *testing.T) {
	failure := Transform("\n'é😀'; let x: = 1", false).Failure
	if failure == nil || failure.Line != 2 || failure.Column != 14 {
		t.Errorf("failure = %+v, want line 2, column 14", failure)
	}
}

func TestNestingPastTheLimitIsRefused(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("(", depth) + "1" + strings.Repeat(")", depth) }
	if result := Transform(nested(maxBrackets), false); result.Code != "1;\n" {
		t.Errorf("at the limit: got %+v, want 1;", result)
	}
	if Transform(nested(3_000_000), false).Failure == nil {
		t.Error("past the limit: got no failure")
	}
}

func TestEveryKindOfChainIsBounded(t *testing.T) {
	for _, link := range []string{
		"!", "typeof ", "a = ", "a ? b : ", "a => ", "a ** ", "if (a) ", "if (a); else ", "a: ", "a.", "a.const.", "a().", "a[0].",
		"new ", "(')', ", "`${a, ", "a``.", "a<b, ",
	} {
		if !nestsTooDeeply(strings.Repeat(link, 2*maxChain)) {
			t.Errorf("a chain of %q was let through", link)
		}
	}
}

func TestLongFlatCodeIsNotRefused(t *testing.T) {
	for _, part := range []string{"a();", "const a = b < c\n", "1, ", "'(' | ", "// ( ! a\n", "`(${a})`;", "/[(]/;"} {
		if nestsTooDeeply(strings.Repeat(part, 2*maxChain)) {
			t.Errorf("many of %q were refused", part)
		}
	}
}
