package parse

import (
	"strings"
	"testing"
)

func TestDepthIsCheckedBeforeParsing(t *testing.T) {
	for text, want := range map[string]bool{
		"a: " + strings.Repeat("[", 501):                                               true,
		strings.Repeat("- ", 501) + "x":                                                true,
		"a: " + strings.Repeat(`["]", `, 501):                                          true,
		strings.Repeat("{a:\n", 501):                                                   true,
		"a: |\n" + strings.Repeat("  echo \"\\033[0m\" it's\n", 2000):                  false,
		"a: |\n" + strings.Repeat("  echo \\e[0m\n", 2000):                             false,
		"a: |\n  " + strings.Repeat("-", 2000) + "\n":                                  false,
		`{"a": [` + strings.Repeat(`{"b": ["[{"]}, `, 2000) + `1]}` + "\n":             false,
		"a: |\n" + strings.Repeat("  if [ -f x\n\n", 2000):                             false,
		"- b: &s >- # note\r\n" + strings.Repeat("    echo [ {\r\n", 2000):             false,
		"a:\n- |\n" + strings.Repeat(" ", 600) + "x\n" + strings.Repeat("  [\n", 2000): false,
		"- a: |\n    x\n  b: " + strings.Repeat("[", 501):                              true,
		"a: [\"x\nb: |\n  \",\n  " + strings.Repeat("[", 501):                          true,
		"a:\r" + strings.Repeat("- ", 501) + "x":                                       true,
		"a:\u2028" + strings.Repeat("- ", 501) + "x":                                   true,
		"a: |\n  x\rb: " + strings.Repeat("[", 501):                                    true,
	} {
		if looksTooDeep(text) != want {
			t.Errorf("%.40q: want %v", text, want)
		}
	}
}
