package manifest

import (
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

func TestEdits(t *testing.T) {
	for _, c := range []struct {
		name, text string
		changes    []Change
		want       string // empty if the changes must be refused
	}{
		{"set keeps the comment", "a: 1 # why\nb: 2\n", []Change{Set("a", 4)}, "a: 4 # why\nb: 2\n"},
		{"set keeps the quotes", "a: 'x'\nb: \"x\"\n", []Change{Set("a", "y"), Set("b", "z")}, "a: 'y'\nb: \"z\"\n"},
		{"set quotes what would not stay text", "a: x\nb: x\nc: x\n", []Change{Set("a", "no"), Set("b", "1"), Set("c", "i:1.0")}, "a: \"no\"\nb: \"1\"\nc: i:1.0\n"},
		{"a scalar joins the first scalars", "s:\n  p: 4 # n\n  t:\n    x: 1\n", []Change{Set("s.c", int32(4))}, "s:\n  p: 4 # n\n  c: 4\n  t:\n    x: 1\n"},
		{"a scalar goes before a collection", "s:\n  # on t\n  t:\n    x: 1\n", []Change{Set("s.c", 4)}, "s:\n  c: 4\n  # on t\n  t:\n    x: 1\n"},
		{"new keys follow the indentation", "s:\n    x: 1", []Change{Set("s.a.b", map[string]any{"l": []any{map[string]any{"a": 1, "name": "n"}}})},
			"s:\n    x: 1\n    a:\n        b:\n            l:\n            - name: \"n\"\n              a: 1"},
		{"set fills a null", "a: # note\nb: {}\nc:\n", []Change{Set("a.x", 1), Set("b.x", 1), Set("c", 1)}, "a: # note\n  x: 1\nb:\n  x: 1\nc: 1\n"},
		{"set appends", "l:\n  - a: 1\n    b: 2\nm: [1]\n", []Change{Set("l[1].a", 3), Set("m[1]", 2), Set("k[0]", "x")},
			"l:\n  - a: 1\n    b: 2\n  - a: 3\nm: [1, 2]\nk:\n- x\n"},
		{"set replaces a block", "a:\n  b: 1\nc: |\n  t\nd: x\n", []Change{Set("a", 1), Set("c", "u"), Set("d", []string{"x"})}, "a: 1\nc: u\nd:\n- x\n"},
		{"set in an item", "l:\n- a: 1\n  b: 2\n- c: 3\n", []Change{Set("l[0].z", true)}, "l:\n- a: 1\n  b: 2\n  z: true\n- c: 3\n"},
		{"set in flow style", "a: {x: 1}\n", []Change{Set("a.z.w", "v")}, "a: {x: 1, z: {w: v}}\n"},
		{"set in JSON", "{\n\t\"a\": {\n\t\t\"x\": 1\n\t},\n\t\"b\": {}\n}\n", []Change{Set("a.z", "v"), Set("b.c", "w")},
			"{\n\t\"a\": {\n\t\t\"x\": 1,\n\t\t\"z\": \"v\"\n\t},\n\t\"b\": {\"c\": \"w\"}\n}\n"},
		{"set through a scalar", "a: 1\n", []Change{Set("a.b", 1)}, ""},
		{"quote", "a: 0755 # mode\nb: [yes]\n", []Change{Quote("a"), Quote("b[0]")}, "a: \"0755\" # mode\nb: [\"yes\"]\n"},
		{"remove", "# top\na: 1\nb:\n  - 1\nc: 3", []Change{Remove("a"), Remove("c")}, "# top\nb:\n  - 1"},
		{"remove leaves the comments", "s:\n  a: # one\n    b: '#' # two\n  c: 3\nd: 4 # three", []Change{Remove("s.a"), Remove("d")},
			"s:\n  # one\n  # two\n  c: 3\n# three"},
		{"emptied annotations stay for their comment", "annotations: # one\n  k: v # two\nb:\n  x: 1\n", []Change{Move("annotations.k", "b.k")},
			"annotations: {} # one\nb:\n  x: 1\n  k: v # two\n"},
		{"items keep their comments in a new order", "l:\n  - 9 # nine\n  # on two\n  - 2\nz: 1\n", []Change{Set("l", []int{2, 9})},
			"l:\n  # on two\n  - 2\n  - 9 # nine\nz: 1\n"},
		{"remove after a dash", "l:\n- a: 1\n  b: 2\n- a: 1\n  # on b\n  b: 2\n- a: 1\n", []Change{Remove("l[0].a"), Remove("l[1].a"), Remove("l[2].a")},
			"l:\n- b: 2\n-\n  # on b\n  b: 2\n- {}\n"},
		{"remove items by their first indices", "l:\n- a\n- b\n- c\nm:\n- a\n", []Change{Remove("l[0]"), Remove("l[1]"), Remove("m[0]")}, "l:\n- c\nm: []\n"},
		{"an empty map stays where it means something", "emptyDir: # note\n  medium: x\nb: 1\n", []Change{Remove("emptyDir.medium")}, "emptyDir: {} # note\nb: 1\n"},
		{"empty annotations go", "t:\n  metadata:\n    annotations:\n      a/b: c\n  spec: 1\n", []Change{Remove("t.metadata.annotations[a/b]")}, "t:\n  spec: 1\n"},
		{"remove in flow style", "a: {x: 1, w: 2, z: 3}\nb: [1]\n", []Change{Remove("a.x"), Remove("a.z"), Remove("b[0]")}, "a: {w: 2}\nb: []\n"},
		{"remove in JSON", "{\n \"a\": 1,\n \"b\": 2,\n \"c\": 3\n}", []Change{Remove("a"), Remove("c")}, "{\n \"b\": 2\n}"},
		{"remove a repeated key", "a: 1\nb: 2\na: 3\n", []Change{Remove("a")}, "b: 2\n"},
		{"rename", "a: # one\n  b: 1\n\"c\": 2\n", []Change{Rename("a", "x"), Rename("c", "z")}, "x: # one\n  b: 1\n\"z\": 2\n"},
		{"rename onto another value", "a: 1\nb: 2\n", []Change{Rename("a", "b")}, ""},
		{"rename onto the same value", "a: 1\nb: 1\n", []Change{Rename("a", "b")}, "b: 1\n"},
		{"move takes comments along", "t:\n  metadata:\n    annotations:\n      # why\n      k: v # note\n  spec:\n    t:\n      spec: {}\n",
			[]Change{Move("t.metadata.annotations.k", "t.spec.t.metadata.annotations.k")},
			"t:\n  spec:\n    t:\n      metadata:\n        annotations:\n          # why\n          k: v # note\n      spec: {}\n"},
		{"move a block", "a:\n  b:\n    l:\n    - x: |\n        t\n\n        u\n    c: 1\n", []Change{Move("a.b.l", "l")},
			"a:\n  b:\n    c: 1\nl:\n- x: |\n    t\n\n    u\n"},
		{"move under itself", "r:\n  cpu: 1\n", []Change{Move("r.cpu", "r.limits.cpu")}, "r:\n  limits:\n    cpu: 1\n"},
		{"move into brackets", "a:\n  k: v # note\n  z: 1\nb: {x: 1}\n", []Change{Move("a.k", "b.k")}, "a:\n  # note\n  z: 1\nb: {x: 1, k: v}\n"},
		{"move out of brackets", "a: {k: 'v', z: 1}\nb:\n  x: 1\n", []Change{Move("a.k", "b.k")}, "a: {z: 1}\nb:\n  x: 1\n  k: 'v'\n"},
		{"move in JSON", `{"annotations": {"k": "v"}, "b": {"x": 1}}`, []Change{Move("annotations.k", "b.labels.k")}, `{"b": {"x": 1, "labels": {"k": "v"}}}`},
		{"move joins maps", "a:\n  x: 1\nb:\n  z: 2\n", []Change{Rename("a", "b")}, "b:\n  z: 2\n  x: 1\n"},
		{"an alias is changed at its anchor", "a: &p\n  x: 1\nb: *p\nc:\n  <<: *p\n", []Change{Set("b.z", 2), Set("c.x", 3), Set("c.w", 4)},
			"a: &p\n  x: 3\n  z: 2\nb: *p\nc:\n  <<: *p\n  w: 4\n"},
		{"a scalar's alias is replaced", "a: &n 1\nb: *n\n", []Change{Quote("b")}, "a: &n 1\nb: \"1\"\n"},
		{"an anchor in use stays", "m:\n  a: &n 1\n  z: 1\nb: *n\n", []Change{Remove("m.a")}, ""},
		{"nothing moves out of an anchor", "a: &p\n  x: 1\n  z: 2\nb: *p\n", []Change{Move("a.x", "x")}, ""},
		{"no brace joins a placeholder", "kind: A\nl: {a: 1,{{ x }}: 2}\n", []Change{Remove("l.a")}, ""},
		{"no entry joins a template's lines", "kind: A\nl: {a: 1,{{ x | nindent 2 }}}\n", []Change{Set("l.b", 1)}, ""},
		{"no key becomes a separator", "a: 1\r----b: 2\n", []Change{Remove("a")}, ""},
		{"a List's item", "apiVersion: v1\nkind: List\nitems:\n- a: 1\n  b: 2\n", []Change{Remove("a")}, "apiVersion: v1\nkind: List\nitems:\n- b: 2\n"},
		{"a supplied value is quoted as written", "a: ${N}\nb: [x]\n", []Change{Quote("a")}, "a: \"${N}\"\nb: [x]\n"},
		{"a supplied value is moved as written", "a:\n  k: $N\n  z: 1\n", []Change{Move("a.k", "k")}, "k: $N\na:\n  z: 1\n"},
		{"a supplied value is not overwritten", "a: ${N}\n", []Change{Set("a", 1)}, ""},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			t.Run(c.name, func(t *testing.T) {
				dress := func(text string) string { return position.ByteOrderMark + strings.ReplaceAll(text, "\n", newline) }
				edits, ok := only(t, dress(c.text), map[string]string{"N": "1234567"}).Edits(c.changes)
				if got := Apply(dress(c.text), edits); ok != (c.want != "") || ok && got != dress(c.want) {
					t.Errorf("got %v and\n%q, want\n%q", ok, got, dress(c.want))
				}
			})
		}
	}
}
