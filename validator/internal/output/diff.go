package output

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/fatih/color"
)

// Diff prints a unified diff. For a terminal it is made plain and may have colour; otherwise it is exact, for patch.
func Diff(w io.Writer, name, before, after string, terminal, colored bool) error {
	name = Plain(filepath.ToSlash(name))
	diff := udiff.Unified(name, name, before, after)
	if terminal || colored {
		s := &screen{color: colored}
		tints := map[byte]color.Attribute{'+': color.FgGreen, '-': color.FgRed, '@': color.FgCyan}
		for line := range strings.Lines(diff) {
			s.linef("%s", s.style(strings.TrimRight(line, "\r\n"), tints[line[0]]))
		}
		diff = s.String()
	}
	_, err := io.WriteString(w, diff)
	return err
}
