package manifest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
)

var faulty = []struct {
	name, text string
	kind       FaultKind
	line       int
	says       string
	fixed      string // by the first fix, or empty if none is offered
}{
	{"too little indentation", "a:\n  b:\n    c: 1\n   d: 2\n", Syntax, 4, "Indent it by 2 or 4", "a:\n  b:\n    c: 1\n  d: 2\n"},
	{"too much indentation", "a:\n  b: 1\n   c: 2\n", Syntax, 3, "Indent it by 2", "a:\n  b: 1\n  c: 2\n"},
	{"an item out of line", "a:\n  - b: 1\n - b: 2\n", Syntax, 3, "Indent it by 2", "a:\n  - b: 1\n  - b: 2\n"},
	{"no space after a colon", "a: 1\nb:2\nc: 3\n", Syntax, 2, `"b: 2"`, "a: 1\nb: 2\nc: 3\n"},
	{"no space after the first colon", "a:\n  b:2\n  c: 3\n", Syntax, 2, `"b: 2"`, "a:\n  b: 2\n  c: 3\n"},
	{"no colon", "a: 1\nspec\n  c: 3\n", Syntax, 2, "no colon", "a: 1\nspec:\n  c: 3\n"},
	{"a colon in a value", "a: 1\nb: echo done: yes # note\n", Syntax, 2, "colon and a space", "a: 1\nb: \"echo done: yes\" # note\n"},
	{"a special first character", "a: 1\nb: *.txt\n", Syntax, 2, `"*"`, "a: 1\nb: \"*.txt\"\n"},
	{"a quote open to the end", "a: 1\nb: \"x\nc: 2\n", Syntax, 2, "never closed", "a: 1\nb: \"x\"\nc: 2\n"},
	{"a quote closed by the next", "a: \"x\nb: 1\nc: \"z\"\n", Syntax, 1, "never closed", "a: \"x\"\nb: 1\nc: \"z\"\n"},
	{"text after a quote", "a: 1\nb: \"x\" z\n", Syntax, 2, "follows the closing quote", "a: 1\nb: \"\\\"x\\\" z\"\n"},
	{"an open bracket", "a: 1\nb: [x, z\nc: [2]\n", Syntax, 2, `Add "]"`, "a: 1\nb: [x, z]\nc: [2]\n"},
	{"a missing comma", "a: [\n  \"x\"\n  \"z\"\n]\n", Syntax, 3, "comma", ""},
	{"an unknown escape", "a: 1\nb: \"\\d+\"\n", Syntax, 2, "backslash", ""},
	{"an alias across documents", "a: &x 1\n---\nb: 1\nc: *x\n", Syntax, 4, "No anchor &x", ""},
	{"a cycle", "a: &x\n  b: *x\n", Syntax, 2, "inside the anchor", ""},
	{"a merge of a scalar", "a: 1\nb:\n  <<: 1\n", Syntax, 3, "merges in a mapping", ""},
	{"a null key", "a: 1\n~: 2\n", Syntax, 2, "key must be text", ""},
	{"infinity", "a: 1\nb: [1, .inf]\n", Syntax, 2, "infinity", ""},
	{"a wrong tag", "a: 1\nb: !!int x\n", Syntax, 2, "!!int", ""},
	{"a control character", "a: 1\nb: \x07\n", Syntax, 2, "U+0007", ""},
	{"a directive", "%YAML 1.2\n---\na: 1\n", Syntax, 1, "directive", ""},
	{"a separator with more on its line", "a: 1\n----\nb: 2\n", Syntax, 2, "only a comment", ""},
	{"JSON without a comma", "{\n \"a\": 1\n \"b\": 2\n}", Syntax, 2, "comma is missing", "{\n \"a\": 1,\n \"b\": 2\n}"},
	{"JSON cut short", "{\n \"a\": {\n \"b\": 2\n", Syntax, 3, "still open", ""},
	{"JSON with a comment", "{\n // note\n \"a\": 1\n}", Syntax, 2, "no comments", ""},
	{"a comment before JSON", "// note\n{\n \"a\": 1\n}", Syntax, 1, "as a comment", ""},
	{"the third JSON value", "{}\n{}\n{\"a\": 1,}", Syntax, 3, "no comma", "{}\n{}\n{\"a\": 1}"},
	{"a list", "# note\n- a: 1\n", NotAnObject, 2, "This is a list", ""},
	{"a List without a version", "kind: List\nitems: []\n", NotAnObject, 1, "apiVersion", ""},
	{"a List in a List", "apiVersion: v1\nkind: List\nitems:\n- kind: List\n  items: []\n", NotAnObject, 4, "inside a List", ""},
	{"prose", "a: 1\n---\nhello there\n", NotAnObject, 3, "hello there", ""},
	{"a fence", "```yaml\na: |\n  ```\n```\n", Pasted, 1, "Markdown", "a: |\n  ```\n"},
	{"fences in prose", "Try this:\n```yaml\na: 1\n```\nand\n```\nb: 1\n```\nGood luck\n", Pasted, 2, "Markdown", "a: 1\n---\nb: 1\n"},
	{"an opening fence in prose", "Here:\n```yaml\nkind: A\n---\nkind: B\n", Pasted, 2, "Markdown", "kind: A\n---\nkind: B\n"},
	{"a closing fence in prose", "kind: A\n```\nGood luck\n", Pasted, 2, "Markdown", "kind: A\n"},
	{"an indented separator", "  a: 1\n  ---\n  b: 2\n", Pasted, 2, "is indented", "a: 1\n---\nb: 2\n"},
	{"line numbers", "  1\ta: 1\n  2\t---\n  3\tb: 2\n", Pasted, 1, "its number", "a: 1\n---\nb: 2\n"},
	{"line numbers that parse", " 9 kind: A\n10 a: 1\n11\n", Pasted, 1, "its number", "kind: A\na: 1\n\n"},
	{"grep's line numbers", "1:kind: A\n2:a:\n3:  b: 1\n", Pasted, 1, "its number", "kind: A\na:\n  b: 1\n"},
	{"a pager's line numbers", "  1 │ kind: A\n  2 │ a: 1\n", Pasted, 1, "its number", "kind: A\na: 1\n"},
	{"a diff that parses", "+kind: A\n+a:\n+  b: 1\n", Pasted, 1, "diff", "kind: A\na:\n  b: 1\n"},
	{"a closing fence below JSON", "{\"kind\": \"A\"}\n---\n\"kind\": B\n```\n", Pasted, 4, "Markdown", "{\"kind\": \"A\"}\n---\n\"kind\": B\n"},
	{"a long dash between documents", "a: 1\n—\nb: 2\n", Pasted, 2, "long dash", "a: 1\n---\nb: 2\n"},
	{"full-width colons", "a: 1\nb：\n  c：2\n", Pasted, 2, "full-width", "a: 1\nb:\n  c: 2\n"},
	{"a script", "#!/bin/sh\nset -e\ntee a << X\na: 1\nX\nls a\n", Pasted, 3, "shell", "#!/bin/sh\na: 1\n"},
	{"zsh's prompts and the output", "% k apply -f - <<EOF\nheredoc> a: 1\nheredoc> EOF\npod/a created\n", Pasted, 1, "shell", "a: 1\n"},
	{"a folder as the prompt", "~/work $ less a\na: 1\nbash-5.2# ", Pasted, 1, "prompt", "a: 1\n"},
	{"Windows' prompt and a here-string", "C:\\w>pwsh\n@'\na: 1\n'@ | kubectl apply -f -\n", Pasted, 1, "prompt", "a: 1\n"},
	{"many colours", strings.Repeat("\x1b[1m#\x1b[0m\n", 300) + "a: 1\n", Pasted, 1, "colour", strings.Repeat("#\n", 300) + "a: 1\n"},
	{"a null key beside infinity", "a: .inf\nb: {~: 2}\nc: .inf\n", Syntax, 2, "key must be text", ""},
	{"a long path", `{"` + strings.Repeat("k", parse.MaxPathBytes) + `": {"a": 1}}`, PastLimit, 1, "too long", ""},
	{"a diff", "+a:\n+  b:\n+  - c\n+  d: 1\n", Pasted, 1, "diff", "a:\n  b:\n  - c\n  d: 1\n"},
	{"a long dash", "a:\n– b: 1\n  c: 2\n", Pasted, 2, "long dash", "a:\n- b: 1\n  c: 2\n"},
	{"no space after a dash", "a:\n-b: 1\n  c: 2\n", Syntax, 2, "dash needs", "a:\n- b: 1\n  c: 2\n"},
	{"a here-document", "cat <<'END' | kubectl apply -f -\na: 1\nEND\n", Pasted, 1, "shell", "a: 1\n"},
	{"the end of a here-document", "a: 1\nEOF\n", Pasted, 2, `"EOF"`, "a: 1\n"},
	{"prompts", "me@box:~$ cat a.yaml\na: 1\nme@box:~$ ", Pasted, 1, "prompt", "a: 1\n"},
	{"continuation prompts", "$ kubectl apply -f - <<EOF\n> a:\n>   b: 1\n> EOF\n", Pasted, 1, "prompt", "a:\n  b: 1\n"},
	{"colours", "\x1b[36ma\x1b[0m: 1\n", Pasted, 1, "colour", "a: 1\n"},
	{"tabs", "s: |\n  x\n  \tz\na:\n\tb: 1\n", Pasted, 5, "tab", "s: |\n  x\n  \tz\na:\n  b: 1\n"},
	{"no-break indentation", "a:\n\u00a0\u00a0b: 1\n", Pasted, 2, "no-break space", "a:\n  b: 1\n"},
	{"a no-break space after a colon", "a: 1\nb:\u00a02\n", Pasted, 2, "no-break space", "a: 1\nb: 2\n"},
	{"a zero-width space", "a: 1\n\u200bb: 2\n", Pasted, 2, "U+200B", "a: 1\nb: 2\n"},
	{"curly JSON", "{“a”: “b”}", Pasted, 1, "curly", `{"a": "b"}`},
	{"UTF-16 without its mark", "a\x00:\x00 \x001\x00\n\x00", Pasted, 1, "UTF-16", ""},
	{"a template with no object", "{{- range .Values.jobs }}\n{{ include \"job\" . }}\n{{- end }}\n", Template, 1, "helm template", ""},
	{"a mistake beside a script's braces", "a: |\n  {{.Id}}\nb:2\nc: 1\n", Syntax, 3, "space after", "a: |\n  {{.Id}}\nb: 2\nc: 1\n"},
	{"deep lists", "a: " + strings.Repeat("[", parse.MaxDepth+2) + strings.Repeat("]", parse.MaxDepth+2), PastLimit, 1, "levels deep", ""},
	{"very deep lists", "a: " + strings.Repeat("[", 1<<16), PastLimit, 1, "levels deep", ""},
	{"an alias bomb", bomb(), PastLimit, 5, "Aliases", ""},
}

func bomb() string {
	text := "l0: &l0 [lol]\n"
	for i := 1; i < 30; i++ {
		text += fmt.Sprintf("l%d: &l%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*l%d, ", i-1), 20))
	}
	return text
}

func TestFaults(t *testing.T) {
	for _, c := range faulty {
		for _, newline := range []string{"\n", "\r\n"} {
			t.Run(c.name, func(t *testing.T) {
				text := strings.ReplaceAll(c.text, "\n", newline)
				_, faults := parseAll(text, nil)
				if len(faults) != 1 || faults[0].Kind != c.kind || faults[0].Range.Line != c.line || !strings.Contains(faults[0].Message, c.says) {
					t.Fatalf("got %+v", faults)
				}
				fixed := ""
				if fixes := faults[0].Fixes; len(fixes) > 0 {
					fixed = Apply(text, fixes[0].Edits)
				}
				if fixed != strings.ReplaceAll(c.fixed, "\n", newline) {
					t.Errorf("the fix gives %q, want %q", fixed, c.fixed)
				}
			})
		}
	}
}

func TestEncodings(t *testing.T) {
	for name, text := range map[string]string{
		"UTF-16, little-endian": "\xff\xfea\x00:\x00 \x00\xe9\x00",
		"UTF-16, big-endian":    "\xfe\xff\x00a\x00:\x00 \x00\xe9",
		"Latin-1 in a comment":  "# caf\xe9\na: é",
	} {
		if o := only(t, text, nil); o.Value["a"] != "é" || o.Locate("a", AtValue).Column != 4 {
			t.Errorf("%s: got %v", name, o.Value)
		}
	}
}
