package parse

import (
	"flag"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	yaml "go.yaml.in/yaml/v2"
)

var plainSamples = []string{
	"---\n# note\napiVersion: v1\nkind: Pod\nmetadata:\n  labels:\n    example.com/a-b: \"1\"  # why\n\n  name: 'a b'\nstatus:\n",
	"containers:\n- name: a\n  args:\n    - --nodes=8\n    - http://a:80/#b\n  ports:\n  -   port: 80\n      host: no\n- b\nlast: -1\n",
	"command: [sh, -c, \"a, b\", [], {cpu: 0.5, gpu: [1e3 , 010,]}]\nempty: {}\nimage: [a/b:1.0]\n",
	"  - run: |\n      a: b\n\n        # c\n       \n\n   # note\n    then: |-\n     d\n  - |\n   e\n",
}

// agreesWithLibrary fails the test if the shortcut reads a text differently, and reports whether it read it at all.
func agreesWithLibrary(t *testing.T, text string) bool {
	t.Helper()
	value, read := readPlain(text)
	if want, err := decodeAnyYAML(text); read && (err != nil || !reflect.DeepEqual(Decoded{Value: value}, want)) {
		t.Fatalf("%q:\ngot  %#v\nwant %#v, error %v", text, value, want, err)
	}
	return read
}

func TestPlainYAMLTakesTheShortcut(t *testing.T) {
	for _, text := range plainSamples {
		if !agreesWithLibrary(t, text) {
			t.Errorf("gave up on %q", text)
		}
	}
}

func TestOtherYAMLIsLeftToTheLibrary(t *testing.T) {
	for _, text := range []string{
		"\n", "a\n", "a: 1\na: 2\n", "a: b\n  c\n", "a: b: c\n", "a: &x 1\n", "a: >\n  b\n", "a: 'it''s'\n", "a: \"\\n\"\n", "a: [b,\n  c]\n", "a: [b: c]\n",
		"on: 1\n", "1: a\n", "a: .inf\n", "a:\tb\n", "a: é\n", "a: 1\n...\nb: 2\n", "a:\n    b: 1\n  c: 2\n", "a: |\nb: 1\n",
		"a: " + strings.Repeat("[", MaxDepth) + strings.Repeat("]", MaxDepth) + "\n", strings.Repeat("k", MaxPathBytes+1) + ": 1\n",
	} {
		if value, read := readPlain(text); read {
			t.Errorf("read %q as %#v", text, value)
		}
	}
}

var (
	mutations = flag.Int("mutations", 50_000, "how many mutated samples to try")
	seed      = flag.Uint64("seed", 1, "the seed for the mutations")
)

func TestShortcutAgreesOnMutatedSamples(t *testing.T) {
	pieces := append(strings.Split("\n\n\n   -:,[]{}\"'#|>&*!?%@`\\~<=._+/01ex", ""),
		"", "", "- ", ": ", " #", "\n ", "\n  ", "\n- ", "\nk: ", "\n  k:", " |\n", "---", "...", "null", "Yes", "<<", "2001-01-01")
	random, read := rand.New(rand.NewPCG(*seed, 1)), 0
	for range *mutations {
		text := plainSamples[random.IntN(len(plainSamples))]
		for range 1 + random.IntN(4) {
			at := random.IntN(len(text))
			text = text[:at] + pieces[random.IntN(len(pieces))] + text[min(len(text)-1, at+random.IntN(2)*random.IntN(8)):]
		}
		if agreesWithLibrary(t, text) {
			read++
		}
	}
	if read < *mutations/10 {
		t.Errorf("only %d of %d took the shortcut", read, *mutations)
	}
}

func FuzzShortcut(f *testing.F) {
	for _, text := range plainSamples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { agreesWithLibrary(t, text+"\n") })
}

func TestScalarsResolveAsInTheLibrary(t *testing.T) {
	for plain := range strings.FieldsSeq("0 -0 +1 007 0o17 0b11 -0b1 0xfF 0XA 1_000 1e3 1E+3 .5 -.INF 1. 1:30 9223372036854775808 500m 1Gi 8e - 1.2.3 " +
		"2001-01-01 2001-01-01T00:00:00Z y N yes nO On OFF true True tRUE null NULL ~ name off2 = << inf") {
		var want map[string]any
		if yaml.Unmarshal([]byte("a: "+plain), &want) != nil {
			want = map[string]any{"a": plain}
		}
		if got := Resolve(plain); got != want["a"] {
			t.Errorf("%s is %#v, want %#v", plain, got, want["a"])
		}
	}
}
