package manifest

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

func parseAll(text string, values map[string]string) (objects []*Object, faults []Fault) {
	for _, d := range NewSource("a.yaml", text, false, values).Documents() {
		o, f := d.Parse()
		objects, faults = append(objects, o...), append(faults, f...)
	}
	return objects, faults
}

func only(t *testing.T, text string, values map[string]string) *Object {
	t.Helper()
	objects, faults := parseAll(text, values)
	if len(objects) != 1 || len(faults) != 0 {
		t.Fatalf("%q gave %d objects and the faults %v", text, len(objects), faults)
	}
	return objects[0]
}

// under returns the text in a range.
func under(text string, r report.Range) string {
	text = strings.TrimPrefix(text, position.ByteOrderMark)
	x := position.NewIndex(text)
	return text[x.Offset(r.Line, r.Column):x.Offset(r.EndLine, r.EndColumn)]
}

var samples = []string{
	"kind: A\nspec:\n  yes: on\n  mode: 0755\n  size: 1_000\n  half: 0.5\n  whole: 2.0\n  big: 1e19\n  day: 2024-01-02\n  none: ~\n  1.50: x\n",
	"---\n---\n# nothing\n--- # next\nkind: A\nscript: |\n  a\n\n  b\n---\nkind: B\ntext: >-\n  c\n  d",
	"kind: A\r\nlist:\r\n- a: 1\r\n  b: 'it''s'\r\n-\r\n- [1, {c: \"d\\n\"}, e: f]\r\n",
	"base: &b {x: 1, z: [2]}\nuse:\n  x: 0\n  <<: *b\n  z: 3\nboth:\n  <<: [*b, {x: 9, w: !!str 8}]\ncopy: *b\n",
	"a: 1\na: 2\n? b\n: &c\nd: !!binary /w==\né: 日本 語\n  more # note\n",
	`{"kind": "A", "n": 2.0, "s": "\ud83d\ude00\/", "s": [1e3, -0, null, {}]} {"kind": "B"}`,
	"{\"kind\": \"A\"}\n---\nkind: B\n",
	"{kind: A, list: [1, 2,], }\n",
	"apiVersion: v1\nkind: List\nitems:\n- kind: A\n  # note\n  spec: {a: 1}\n- kind: B\n",
	"  a: 1\nb: 2\n", "a: 1\n...\nb: 2\n", "a: [1\n", "a: .inf\n", "--- x\n", "{} {} x", "a: &a [*a]\n",
}

// kubectlReads is the reference: kubectl's own decoder, and the trip to the server.
func kubectlReads(text string) (values []any, err error) {
	decoder := yaml.NewYAMLOrJSONDecoder(strings.NewReader(strings.TrimPrefix(text, position.ByteOrderMark)), 4096)
	for {
		var raw runtime.RawExtension
		if err := decoder.Decode(&raw); errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			return nil, err
		}
		if len(bytes.TrimSpace(raw.Raw)) == 0 {
			continue
		}
		var read, sent any
		if err := json.Unmarshal(raw.Raw, &read); err != nil {
			return nil, err
		}
		body, _ := json.Marshal(read)
		if _ = json.Unmarshal(body, &sent); sent != nil {
			values = append(values, sent)
		}
	}
}

func FuzzReadsAsKubectl(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample)
	}
	f.Fuzz(checkReadsAsKubectl)
}

func checkReadsAsKubectl(t *testing.T, text string) {
	if !utf8.ValidString(text) {
		return
	}
	var got []any
	var failed *Fault
	for _, d := range NewSource("", text, false, nil).Documents() {
		if result, fault := d.decode(); fault != nil {
			failed = fault
		} else if result.Value != nil {
			got = append(got, result.Value)
		}
	}
	// kubectl settles keys such as 1 and "1" by chance, so it has several tries to agree.
	var want []any
	var err error
	for range 200 {
		want, err = kubectlReads(text)
		if failed != nil && (err != nil || failed.Kind == PastLimit) || failed == nil && err == nil && reflect.DeepEqual(got, want) {
			return
		}
	}
	t.Errorf("%q: got %#v, %v; kubectl has %#v, %v", text, got, failed, want, err)
}

func TestLocate(t *testing.T) {
	const text = "\ufeff# head\r\napiVersion: v1\r\nkind: Pod\r\nspec:\r\n  日本: {a: é, b: [x, 'y z']}\r\n  script: |\r\n    run\r\n" +
		"  empty:\r\n  list:\r\n  - &first\r\n    name: one # note\r\n    size: !!int 2\r\n  - <<: *first\r\n    name: two\r\n  - *first\r\n" +
		"  twice: 1\r\n  twice: 22\r\n  on: ${N}-x\r\n  after: \"q\"\r\n"
	o := only(t, text, map[string]string{"N": "long\n    value"})
	for _, c := range []struct {
		path fieldpath.Path
		part Part
		line int
		want string
	}{
		{"", AtValue, 3, "kind: Pod"},
		{"status.phase", AtValue, 3, "kind: Pod"},
		{"spec", AtValue, 4, "spec"},
		{"spec.日本.a", AtValue, 5, "é"},
		{"spec.日本.a", AtKey, 5, "a"},
		{"spec.日本.b[1]", AtValue, 5, "'y z'"},
		{"spec.日本.b[2]", AtValue, 5, "b"},
		{"spec.script", AtValue, 6, "script"},
		{"spec.empty", AtValue, 8, "empty"},
		{"spec.list[0]", AtValue, 11, "name: one"},
		{"spec.list[0].image", AtValue, 11, "name: one"},
		{"spec.list[1].name", AtValue, 14, "two"},
		{"spec.list[1].size", AtValue, 12, "2"},
		{"spec.list[2]", AtValue, 15, "*first"},
		{"spec.list[2].name", AtValue, 11, "one"},
		{"spec.twice", AtValue, 17, "22"},
		{"spec.true", AtKey, 18, "on"},
		{"spec.after", AtValue, 19, `"q"`},
	} {
		if r := o.Locate(c.path, c.part); r.Line != c.line || under(text, r) != c.want {
			t.Errorf("%s: got %q on line %d, want %q on line %d", c.path, under(text, r), r.Line, c.want, c.line)
		}
	}
	if o.Line != 2 {
		t.Errorf("the object starts on line %d, want 2", o.Line)
	}
}

func TestLineOfAgreesWithLocate(t *testing.T) {
	for text, want := range map[string]int{
		"kind: A\nmetadata:\n  labels:\n    a/b: c\nspec: {}\n":                                          4,
		"kind: A\r\nmetadata:\r\n  labels:\r\n    x: y\r\nspec: {}\r\n":                                  3,
		"kind: A\nmetadata: {labels: {\na/b: c}}\nspec: {}\n":                                            3,
		"kind: A\nmetadata:\n  labels: {a/b: c}\nspec: {}\nmetadata:\n  labels: {a/b: d}\n":              6,
		"kind: \"A\nmetadata: B\"\nspec: {}\n\"metadata\": {labels: {a/b: c}}\n":                         4,
		"kind: A\nmetadata:\n  name: x\n\u2028  labels: {a/b: c}\nspec: {}\n":                            4,
		"kind: A\nx: &x {a/b: c}\nmetadata:\n  labels: *x\nspec: {}\n":                                   2,
		"kind: A\nmetadata:\n" + strings.Repeat("  # padding\n", 500) + "  labels: {a/b: c}\nspec: {}\n": 503,
	} {
		const path = "metadata.labels[a/b]"
		if o := only(t, text, nil); o.LineOf(path) != want || o.Locate(path, AtValue).Line != want {
			t.Errorf("%.80q: got lines %d and %d, want %d", text, o.LineOf(path), o.Locate(path, AtValue).Line, want)
		}
	}
}

func TestListsGiveTheirItems(t *testing.T) {
	const text = `{"apiVersion": "v1", "kind": "PodList", "items": [` + "\n" + `{"metadata": {"name": "a"}},` + "\n" + `7]}`
	objects, faults := parseAll(text, nil)
	if len(objects) != 1 || objects[0].Value["kind"] != "Pod" || objects[0].Line != 2 || under(text, objects[0].Locate("metadata.name", AtValue)) != `"a"` {
		t.Errorf("got the objects %+v", objects)
	}
	if len(faults) != 1 || faults[0].Kind != NotAnObject || faults[0].Range.Line != 3 {
		t.Errorf("got the faults %+v", faults)
	}
}
