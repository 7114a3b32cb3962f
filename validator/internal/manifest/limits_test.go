package manifest

import (
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
)

func TestDocumentAtALimitAndPastIt(t *testing.T) {
	aliases := func(size, uses int) string {
		return "a: &a " + strings.Repeat("x", size) + "\nb: [" + strings.Repeat("*a,", uses) + "]\n"
	}
	for name, text := range map[string]func(over int) string{
		"depth": func(over int) string {
			return strings.Repeat("{a: ", parse.MaxDepth+over) + "1" + strings.Repeat("}", parse.MaxDepth+over)
		},
		"values":           func(over int) string { return `a: "` + strings.Repeat(",", parse.MaxSeparators-1+over) + "\"\n" },
		"keys":             func(over int) string { return `{"a": {"` + strings.Repeat("k", parse.MaxPathBytes-1+over) + `": 1}}` },
		"aliases":          func(over int) string { return aliases(50_000, parse.MaxAliasGrowth+over) },
		"aliases for file": func(over int) string { return aliases(parse.MaxAliasBytes/64-1000, 64+over) },
	} {
		if _, faults := parseAll(text(0), nil); len(faults) > 0 {
			t.Errorf("%s, at the limit: %v", name, faults)
		}
		if _, faults := parseAll(text(1), nil); len(faults) != 1 || faults[0].Kind != PastLimit {
			t.Errorf("%s, past the limit: %v", name, faults)
		}
	}
}

func TestReadingStopsPastTheMostDocuments(t *testing.T) {
	for _, document := range []string{"a: 1\n---\n", "{}"} {
		if got := len(NewSource("", strings.Repeat(document, 2*parse.MaxDocuments), false, nil).Documents()); got != parse.MaxDocuments+1 {
			t.Errorf("%q: split off %d documents", document, got)
		}
	}
	list := `{"apiVersion": "v1", "kind": "List", "items": [` + strings.Repeat("{},", 2*parse.MaxDocuments) + "{}]}"
	if objects, _ := parseAll(list, nil); len(objects) != parse.MaxDocuments+1 {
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
