package manifest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func warningsOf(o *Object) []TextWarning {
	return slices.Concat(o.RepeatedKeys(), o.UnreadText(), o.StrayCharacters())
}

func TestTextWarnings(t *testing.T) {
	for _, c := range []struct {
		name, text string
		line       int      // 0 for no warning
		fixed      []string // by each fix
	}{
		{"a repeated scalar", "a: 1\nb: 2\na: 3\n", 3, []string{"b: 2\na: 3\n", "a: 1\nb: 2\n"}},
		{"a repeated list", "l:\n- a # one\nb: 2\nl:\n  - c\n", 4, []string{"b: 2\nl:\n  - a # one\n  - c\n", "b: 2\nl:\n  - c\n", "l:\n- a # one\nb: 2\n"}},
		{"a repeat in JSON", `{"a": ":", "a": ":"}`, 1, []string{`{"a": ":"}`}},
		{"keys that YAML reads alike", "y: 1\non: 1\n", 2, []string{"on: 1\n"}},
		{"overriding a merged key", "a: &a {x: 1}\nb:\n  <<: *a\n  x: 2\n", 0, nil},
		{"a late merge key", "a: &a {x: 1}\nb:\n- x: 2\n  <<: *a\n", 3, []string{"a: &a {x: 1}\nb:\n- <<: *a\n  x: 2\n"}},
		{"an indented first line", "  a: 1\nb: 2\n", 2, []string{"a: 1\nb: 2\n"}},
		{"text after the end", "a: 1\n...\nb: 2\n", 2, []string{"a: 1\n---\nb: 2\n"}},
		{"carriage returns alone", "a: 1\r---\rb: 2\r", 2, nil},
		{"the end alone", "a: 1\n...\n# done\n", 0, nil},
		{"a no-break space in a command", "args:\n- |\n  ls\n  rm\u00a0x\n", 4, []string{"args:\n- |\n  ls\n  rm x\n"}},
		{"curly quotes in brackets", "args: [“a”, ‘b’]\n", 1, []string{"args: [\"a\", 'b']\n"}},
		{"curly quotes in a List", "apiVersion: v1\nkind: List\nitems:\n- a: 1\n  b: “x”\n", 5, []string{"apiVersion: v1\nkind: List\nitems:\n- a: 1\n  b: \"x\"\n"}},
		{"keys that only no-break spaces make alike", "a:\n \u00a0b: 1\n \u00a0b: 1\n", 2, []string{"a:\n  b: 1\n  b: 1\n"}},
		{"prose", "annotations:\n  note: Voilà\u00a0! It’s “fine”, 全角\u3000も # \u00a0\n", 0, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			o := only(t, c.text, nil)
			warnings := warningsOf(o)
			if len(warnings) == 0 != (c.line == 0) {
				t.Fatalf("got %+v", warnings)
			}
			if c.line == 0 {
				return
			}
			var fixed []string
			for _, fix := range warnings[0].Fixes {
				edits, _ := o.Edits([]Change{fix.Change})
				fixed = append(fixed, Apply(c.text, edits))
			}
			if line := o.Locate(warnings[0].Path, warnings[0].Part).Line; line != c.line || !slices.Equal(fixed, c.fixed) {
				t.Errorf("got line %d and the fixes %q", line, fixed)
			}
		})
	}
}

func TestIgnores(t *testing.T) {
	const text = `a: 1 # jobsetcheck:ignore beside, too because it is meant
# jobsetcheck:ignore above
# another comment
b: "x # jobsetcheck:ignore quoted y"
c: | # jobsetcheck:ignore header
  # jobsetcheck:ignore script
  x
d: a#jobsetcheck:ignore plain
--- # jobsetcheck:ignore separator
#jobsetcheck:ignore whole
e: 1
f: 2 # note # jobsetcheck:ignore second
---
g: 1
`
	s := NewSource("a.yaml", text, false, nil)
	for id, want := range map[string][]int{
		"beside": {1}, "too": {1}, "above": {4}, "header": {5}, "separator": {11, 12}, "whole": {11, 12}, "second": {12},
		"because": nil, "quoted": nil, "script": nil, "plain": nil,
	} {
		var got []int
		for line := 1; line <= strings.Count(text, "\n"); line++ {
			if s.Ignores(id, line) {
				got = append(got, line)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s is ignored on the lines %v, want %v", id, got, want)
		}
	}
}

func TestTemplateIsReadAroundItsPlaceholders(t *testing.T) {
	const text = `kind: Pod
metadata:
  name: {{ .Release.Name }}-a
  labels: {{ toYaml .labels | nindent 4 }}
spec:
{% if big %}
  size: 8
{% else %}
  size: 1
{% endif %}
  args: [${A}, b]
  after: 1
`
	o := only(t, text, nil)
	want := map[string]any{"kind": "Pod", "metadata": map[string]any{"name": "{{ .Release.Name }}-a", "labels": nil},
		"spec": map[string]any{"size": int64(8), "args": []any{"${A}", "b"}, "after": int64(1)}}
	if o.ParsesAsWritten() || !reflect.DeepEqual(o.Value, want) {
		t.Errorf("got %v", o.Value)
	}
	var got []string
	for _, p := range o.Placeholders() {
		r := o.Locate(p.Path, p.Part)
		got = append(got, fmt.Sprintf("%s %d %s", p.Path, r.Line, under(text, r)))
	}
	if want := []string{"metadata.name 3 {{ .Release.Name }}-a", "spec.args[0] 11 ${A}", "metadata.labels 4 {{ toYaml .labels | nindent 4 }}",
		"spec 6 {% if big %}", "spec 8 {% else %}"}; !slices.Equal(got, want) {
		t.Errorf("got the placeholders %q", got)
	}
	if r := o.Locate("spec.after", AtKey); r.Line != 12 || r.Column != 3 {
		t.Errorf("a later key is at %+v", r)
	}
}

func TestVariables(t *testing.T) {
	const text = "# uses $UNUSED and $N\nname: ${NAME}\nargs: [\"echo $HOME $$PID $SET\"]\n---\nsize: $N\n"
	s := NewSource("a.yaml", text, false, map[string]string{"N": "2", "SET": "", "UNUSED": "x"})
	for _, d := range s.Documents() {
		d.Parse()
	}
	var got []string
	for _, v := range s.Variables() {
		got = append(got, fmt.Sprint(v.Name, " ", v.Line, " needed=", v.Needed, " supplied=", v.Supplied))
	}
	if want := []string{"NAME 2 needed=true supplied=false", "HOME 3 needed=false supplied=false",
		"SET 3 needed=false supplied=true", "N 5 needed=true supplied=true"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
