package template

import (
	"slices"
	"testing"
)

func texts(text string, placeholders []Placeholder) (found []string) {
	for _, p := range placeholders {
		found = append(found, text[p.Start:p.End])
	}
	return found
}

func TestFind(t *testing.T) {
	for text, want := range map[string][]string{
		"$A-${b_1}/${c:-d} ${{ e.f }}":                   {"$A", "${b_1}", "${c:-d}", "${{ e.f }}"},
		"{{ $x := 1 }}{% if y %}%{ for z in w }":         {"{{ $x := 1 }}", "{% if y %}", "%{ for z in w }"},
		"<FILL ME>:__N__/REPLACE_WITH_PVC":               {"<FILL ME>", "__N__", "REPLACE_WITH_PVC"},
		"$(VAR) $1 $$PID %{http_code} a < b > c <<EOF {": nil,
		"__init__ NCCL_DEBUG MY_YOUR_X ${ {{":            nil,
	} {
		if got := texts(text, Find(text)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestVariablesAreEnvsubsts(t *testing.T) {
	const text = "$A$$B ${C}x ${D:-e} ${F $9 {{ $g }}$"
	if got, want := texts(text, Variables(text)), []string{"$A", "$B", "${C}", "$g"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCoversKeepTheFirstBranch(t *testing.T) {
	const text = "{{ define \"d\" }}\nd: 1\n{{ end }}\n{{ if a }}\na: {{ b }}\n{{ else }}\n{{ if c }}\nc: 1\n{{ end }}\n{{ end }}\nz: 1\n"
	got := text
	for _, c := range slices.Backward(Covers(text)) {
		got = got[:c.Start] + c.Text + got[c.End:]
	}
	if want := "\n\na: {{ b }}\n\nz: 1\n"; Unmask(got) != want || got == want {
		t.Errorf("got %q", got)
	}
}
