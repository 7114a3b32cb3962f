package manifest

import (
	"flag"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

func shortFaulty() (texts []string) {
	for _, c := range faulty {
		if len(c.text) < 200 {
			texts = append(texts, c.text)
		}
	}
	return texts
}

// FuzzPlacesAndEdits holds that nothing panics, that every range shows some of the text, and that every fix leaves it readable.
func FuzzPlacesAndEdits(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample, uint8(3))
	}
	for _, text := range shortFaulty() {
		f.Add(text, uint8(0))
	}
	f.Add("kind: A\nm:\n  {{- if x }}\n  a: {{ .b }} # jobsetcheck:ignore a\n  {{- end }}\n  c: [$V, “d”]\n  ${W}\n", uint8(1))
	for _, found := range []string{"a: ! \na: 2\n? b\n", "a: 1\n...\rb: 2\n", "{\"n\": 2.\r\n}", "{“a\ufeff”: “b”}“", "{a: 1, \"a\": 2} {\"b",
		"a:\n\u00a0{b: 1\n", "\r\n\x00:,\x00 \x001\x00\n\x00",
		"{ # c\"\u2028kind\": \"A\"}\n", "s: |\u2028  a\n\n  b\n---\nt: 1\n", "{}\n{}\n{\"a\": \n{{ if \" }}\n,\nkind: A\n}",
		"  ---: 1\nb: 2\n", "a: 1\na: 2\u2028? b\n: c\n", "a:\n–\r,\nb: 1\n ?  c: 2\n", "a: &a {x: 1}\nb:\n\u2028  x: 0\n  <<: *a\n",
		"apiVersion: v1\nkind: List\nitems:\n- “a: 1\n", "apiVersion: v1\nkind: List\nitems:\n- \u00a0a: 1\n  b: 2\n"} {
		for pick := range uint8(4) {
			f.Add(found, pick)
		}
	}
	f.Fuzz(checkPlacesAndEdits)
}

var (
	mutations = flag.Int("mutations", 1000, "how many mutated samples to try")
	seed      = flag.Uint64("seed", 1, "the seed for the mutations")
)

// TestMutatedSamples puts YAML's own punctuation in odd places, which a byte-wise fuzzer is slow to find.
func TestMutatedSamples(t *testing.T) {
	pieces := []string{"\n", "\r\n", "\r", " ", "  ", "\t", "- ", ": ", ":", "? ", ",", "[", "]", "{", "}", "\"", "'", " # c", "|", ">-", "&b ", "*b", "<<: ",
		"!!str ", "! ",
		"\n---\n", "\n...\n", "$V", "${E}", "$L", "{{ x }}", "\n{{ if x }}\n", "\n{{ else }}\n", "\n{{ end }}\n", "\n${W}\n", "{{ x | nindent 2 }}",
		"\u00a0", "\u2028", "\ufeff", "“", "日", "\n```\n", "\nkind: A\n", " # jobsetcheck:ignore a"}
	texts := slices.Concat(samples, samples, shortFaulty())
	random := rand.New(rand.NewPCG(*seed, 2))
	for range *mutations {
		text := texts[random.IntN(len(texts))]
		for range 1 + random.IntN(3) {
			runes := []rune(text)
			at := random.IntN(len(runes) + 1)
			text = string(runes[:at]) + pieces[random.IntN(len(pieces))] + string(runes[min(len(runes), at+random.IntN(2)):])
		}
		checkPlacesAndEdits(t, text, uint8(random.IntN(256)))
		checkReadsAsKubectl(t, text)
	}
}

func checkPlacesAndEdits(t *testing.T, text string, pick uint8) {
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("%q: panic: %v\n%s", text, cause, debug.Stack())
		}
	}()
	values := map[string]string{"V": "a value", "E": "", "L": "1\nz: 2"}
	s := NewSource("", text, false, values)
	x := s.index()
	inside := func(r report.Range, mustShow bool) {
		start, end := x.Position(x.Offset(r.Line, r.Column)), x.Position(x.Offset(r.EndLine, r.EndColumn))
		if start.Line != r.Line || start.Column != r.Column || end.Line != r.EndLine || end.Column != r.EndColumn || end.Offset < start.Offset ||
			mustShow && end == start {
			t.Errorf("%q has no range %+v", text, r)
		}
	}
	var objects []*Object
	var faults []Fault
	for _, d := range s.Documents() {
		o, f := d.Parse()
		objects, faults = append(objects, o...), append(faults, f...)
	}
	readable := func(edits []report.Edit, most int) {
		for _, e := range edits {
			inside(e.Range, false)
		}
		fixed := Apply(text, edits)
		_, left := parseAll(fixed, values)
		for _, fault := range left {
			if fault.Kind == Syntax {
				most--
			}
		}
		// A supplied value may mean something else in its new place, and kubectl cannot read "{a}" for its shortness.
		if most < 0 && len(fixed) >= utf8.UTFMax && !strings.Contains(text, "$") && utf8.ValidString(text) {
			t.Errorf("%q became %q: %s", text, fixed, left[0].Message)
		}
	}
	for _, fault := range faults {
		inside(fault.Range, true)
		for _, fix := range fault.Fixes {
			readable(fix.Edits, len(faults))
		}
	}
	s.Variables()
	s.Ignores("a", 1)
	for _, o := range objects {
		var paths []fieldpath.Path
		fieldpath.Path("").Walk(o.Value, func(path fieldpath.Path, _ any) bool {
			inside(o.Locate(path, AtValue), true)
			inside(o.Locate(path.Child("absent"), AtKey), true)
			paths = append(paths, path)
			return true
		})
		for _, p := range o.Placeholders() {
			inside(o.Locate(p.Path, p.Part), true)
		}
		path, other := paths[int(pick)%len(paths)], paths[int(pick/8)%len(paths)]
		changes := []Change{Remove(path), Quote(path), Set(path, []any{"a: b"}), Set(path.Child("new"), 1), Move(path, other.Child("moved"))}
		for _, warning := range warningsOf(o) {
			inside(o.Locate(warning.Path, warning.Part), true)
			for _, fix := range warning.Fixes {
				changes = append(changes, fix.Change)
			}
		}
		for _, change := range changes {
			if edits, ok := o.Edits([]Change{change}); ok {
				readable(edits, len(faults))
			}
		}
	}
}
