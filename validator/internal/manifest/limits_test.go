package manifest

import (
	"strings"
	"testing"
)

func TestDocumentAtALimitAndPastIt(t *testing.T) {
	aliases := func(size, uses int) string {
		return "a: &a " + strings.Repeat("x", size) + "\nb: [" + strings.Repeat("*a,", uses) + "]\n"
	}
	for name, text := range map[string]func(over int) string{
		"depth": func(over int) string {
			return strings.Repeat("{a: ", MaxDepth+over) + "1" + strings.Repeat("}", MaxDepth+over)
		},
		"values":           func(over int) string { return `a: "` + strings.Repeat(",", MaxSeparators-1+over) + "\"\n" },
		"keys":             func(over int) string { return `{"a": {"` + strings.Repeat("k", MaxPathBytes-1+over) + `": 1}}` },
		"aliases":          func(over int) string { return aliases(50_000, MaxAliasGrowth+over) },
		"aliases for file": func(over int) string { return aliases(MaxAliasBytes/64-1000, 64+over) },
	} {
		if _, faults := parse(text(0), nil); len(faults) > 0 {
			t.Errorf("%s, at the limit: %v", name, faults)
		}
		if _, faults := parse(text(1), nil); len(faults) != 1 || faults[0].Kind != PastLimit {
			t.Errorf("%s, past the limit: %v", name, faults)
		}
	}
}

func TestReadingStopsPastTheMostDocuments(t *testing.T) {
	for _, document := range []string{"a: 1\n---\n", "{}"} {
		if got := len(NewSource("", strings.Repeat(document, 2*MaxDocuments), false, nil).Documents()); got != MaxDocuments+1 {
			t.Errorf("%q: split off %d documents", document, got)
		}
	}
	list := `{"apiVersion": "v1", "kind": "List", "items": [` + strings.Repeat("{},", 2*MaxDocuments) + "{}]}"
	if objects, _ := parse(list, nil); len(objects) != MaxDocuments+1 {
		t.Errorf("read %d items", len(objects))
	}
}

func TestSizeCountsEachUseOfAValue(t *testing.T) {
	for value, want := range map[string]int{"0123456789": len("a: ") + 20, "": len("a: $V${V}")} {
		if got := Size("a: $V${V}", map[string]string{"V": value}); got != want {
			t.Errorf("with %q: got %d, want %d", value, got, want)
		}
	}
}

func TestDepthIsJudgedBeforeParsing(t *testing.T) {
	for text, want := range map[string]bool{
		"a: " + strings.Repeat("[", 501):                                   true,
		strings.Repeat("- ", 501) + "x":                                    true,
		"a: " + strings.Repeat(`["]", `, 501):                              true,
		strings.Repeat("{a:\n", 501):                                       true,
		"a: |\n" + strings.Repeat("  echo \"\\033[0m\" it's\n", 2000):      false,
		"a: |\n" + strings.Repeat("  echo \\e[0m\n", 2000):                 false,
		"a: |\n  " + strings.Repeat("-", 2000) + "\n":                      false,
		`{"a": [` + strings.Repeat(`{"b": ["[{"]}, `, 2000) + `1]}` + "\n": false,
	} {
		if looksTooDeep(text) != want {
			t.Errorf("%.40q: want %v", text, want)
		}
	}
}
