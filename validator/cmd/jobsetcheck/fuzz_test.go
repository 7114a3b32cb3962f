package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"sigs.k8s.io/yaml"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fixture"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/output"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var (
	mutations = flag.Int("mutations", 150, "how many mutated fixtures to try")
	seed      = flag.Uint64("seed", 1, "the seed for the mutations")
)

func FuzzCheckAndFix(f *testing.F) {
	for _, text := range []string{good, rejected, warned, "```yaml\n" + warned + "```\n", asJSON(rejected, "")} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkAndFix(t, validator.Request{Files: []validator.File{{Name: "a.yaml", Text: text}}})
	})
}

// TestMutatedFixtures reaches every rule and its fixes, which a byte-wise fuzzer seldom does.
func TestMutatedFixtures(t *testing.T) {
	fixtures, err := fixture.Fixtures("../../testdata")
	must(t, err)
	examples, err := fixture.Examples("../../../docs/rules")
	must(t, err)
	cases, random := slices.Concat(fixtures, examples), rand.New(rand.NewPCG(*seed, 0))
	for range *mutations {
		request := cases[random.IntN(len(cases))].Request
		text := request.Files[0].Text
		if random.IntN(5) == 0 {
			request.Old = []validator.File{{Name: "old.yaml", Text: mutated(random, text)}}
		}
		for range random.IntN(3) {
			text = mutated(random, text)
		}
		if form := random.IntN(8); form < 2 {
			text = asJSON(text, strings.Repeat("\t", form))
		}
		for range random.IntN(2) {
			text = mutated(random, text)
		}
		if random.IntN(4) == 0 {
			text = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
		}
		request.Files = []validator.File{{Name: "a.yaml", Text: text}}
		checkAndFix(t, request)
	}
}

// asJSON leaves out the documents that do not parse.
func asJSON(text, indent string) string {
	var stream bytes.Buffer
	encoder := json.NewEncoder(&stream)
	encoder.SetIndent("", indent)
	for document := range strings.SplitSeq(text, "\n---\n") {
		var value map[string]any
		if yaml.Unmarshal([]byte(document), &value) == nil && value != nil {
			_ = encoder.Encode(value) // it came from JSON
		}
	}
	return stream.String()
}

// mutated makes one slip of the kind that people make in an editor.
func mutated(random *rand.Rand, text string) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	lines := strings.Split(text, "\n")
	i := random.IntN(len(lines))
	key, value, _ := strings.Cut(lines[i], ":")
	runes := []rune(lines[i])
	at := random.IntN(len(runes) + 1)
	switch random.IntN(9) {
	case 0:
		lines = slices.Delete(lines, i, i+1)
	case 1:
		lines = slices.Insert(lines, i, lines[i:min(len(lines), i+1+random.IntN(4))]...)
	case 2:
		lines[i] = pick("", " ", "    ", "\t") + strings.TrimPrefix(lines[i], "  ")
	case 3:
		lines[i] = key + pick("s", "_", ".a", "[0]", "]", "é") + ":" + value
	case 4, 5:
		lines[i] = key + ": " + pick("", "~", "[]", "{}", "[~]", `""`, "0", "-1", "1.5", "1e30", "yes", "A b", "日本😀", "|\n"+key+" x", "*a", "${V}", "{{ .v }}",
			"<FILL ME>", "[a, {b: c}]")
	case 6:
		lines[i] = key + ": " + pick("&a", "!!str", "# note\n"+strings.Repeat(" ", len(key))) + value
	case 7:
		lines = slices.Insert(lines, i, pick("---", "...", "```", "EOF", "$ ls", "", "# note", "{{- if .v }}", "{{- end }}", pick(lines...)))
	default:
		lines[i] = string(runes[:at]) + pick("", ",", ": ", "- ", "[", "}", `"`, "'", " #", "\r", "\u00a0", "\u2028", "“",
			"\x1b[0m") + string(runes[min(len(runes), at+1):])
	}
	return strings.Join(lines, "\n")
}

// checkAndFix holds what must be true for any text: one report and no failure of the checker,
// every range in the text, no fix that breaks the syntax, and an end to --fix.
func checkAndFix(t *testing.T, request validator.Request) {
	text, got := request.Files[0].Text, validator.Validate(request)
	if got.Error != "" || !reflect.DeepEqual(got, validator.Validate(request)) {
		t.Errorf("%q has more than one report, or the error %q", text, got.Error)
	}
	for _, format := range output.Formats {
		must(t, format.Write(io.Discard, output.Run{Report: got, Request: request}))
	}
	if !utf8.ValidString(text) {
		return // its places are those of the decoded text, and it is never fixed
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff")), "\n")
	inText := func(r report.Range) {
		has := func(line, column int) bool {
			return line >= 1 && line <= len(lines) && column >= 1 && column <= utf8.RuneCountInString(lines[line-1])+1
		}
		if !r.Old && (!has(r.Line, r.Column) || !has(r.EndLine, r.EndColumn) || cmp.Or(r.EndLine-r.Line, r.EndColumn-r.Column) < 0) {
			t.Errorf("%q has no range %+v", text, r)
		}
	}
	for _, f := range got.Findings {
		inText(f.Range)
		if strings.Contains(f.Message, "%!") && !strings.Contains(text, "%") {
			t.Errorf("%q has a malformed message: %s", text, f.Message)
		}
		for _, related := range f.Related {
			inText(related.Range)
		}
		if f.Old {
			continue
		}
		for _, fix := range f.Fixes {
			for _, edit := range fix.Edits {
				inText(edit.Range)
			}
			fixed := request
			fixed.Files = slices.Clone(request.Files)
			fixed.Files[0].Text, _ = validator.ApplyFixes(text, []report.Fix{fix})
			if after := validator.Validate(fixed); after.Error != "" || fixed.Files[0].Text == text || unreadable(after) > unreadable(got) {
				t.Errorf("%q (%s) turns %q into %q %s", fix.Title, f.Rule, text, fixed.Files[0].Text, after.Error)
			}
		}
	}

	var fixed, stderr strings.Builder
	if run([]string{"--fix", "-"}, strings.NewReader(text), &fixed, &stderr) == exitUsage {
		t.Errorf("--fix fails on %q: %s", text, &stderr)
	} else if fixed.String() != text {
		before := validator.Validate(validator.Request{Files: request.Files})
		after := validator.Validate(validator.Request{Files: []validator.File{{Text: fixed.String()}}})
		if after.Error != "" || unreadable(after) > unreadable(before) || before.Verdict == report.OK && after.Verdict != report.OK {
			t.Errorf("--fix turns %q (%s) into %q (%s)", text, before.Verdict, &fixed, after.Verdict)
		}
	}
}

// unreadable counts the documents that do not parse as objects.
func unreadable(r validator.Report) (count int) {
	for _, f := range r.Findings {
		if f.Object >= 0 && r.Objects[f.Object].Kind == "" && f.Path == "" &&
			slices.Contains([]string{"syntax-error", "pasted-text", "unrendered-template", "not-an-object"}, f.Rule) {
			count++
		}
	}
	return count
}
