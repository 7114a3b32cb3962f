package output

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/fatih/color"
)

// Diff prints a unified diff. For a terminal it is made plain and may have colour; otherwise it is exact, for patch.
func Diff(w io.Writer, name, before, after string, terminal, colored bool) error {
	name = diffName(filepath.ToSlash(name))
	diff := udiff.Unified(name, name, before, after)
	if terminal || colored {
		s := &screen{color: colored}
		tints := map[byte]color.Attribute{'+': color.FgGreen, '-': color.FgRed, '@': color.FgCyan}
		for line := range strings.Lines(diff) {
			s.linef("%s", s.style(strings.TrimRight(line, "\t\r\n"), tints[line[0]]))
		}
		diff = s.String()
	}
	_, err := io.WriteString(w, diff)
	return err
}

// diffName spells a name as patch and git read it: a tab ends one that has spaces, and an odd one is a C string.
func diffName(name string) string {
	if name != Plain(name) || strings.ContainsAny(name, `"\`) || strings.TrimSpace(name) != name {
		var quoted strings.Builder
		for _, b := range []byte(name) {
			if b < ' ' || b > '~' || b == '"' || b == '\\' {
				fmt.Fprintf(&quoted, `\%03o`, b)
			} else {
				quoted.WriteByte(b)
			}
		}
		return `"` + quoted.String() + `"`
	}
	if strings.Contains(name, " ") {
		return name + "\t"
	}
	return name
}
