package output

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Plain spells out the characters that a terminal would act on, so that a user's text stays one line of text.
func Plain(text string) string {
	var plain strings.Builder
	for _, r := range text {
		if actsOnTerminal(r) {
			plain.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			plain.WriteRune(r)
		}
	}
	return plain.String()
}

func actsOnTerminal(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// screen gathers lines for a terminal.
type screen struct {
	strings.Builder
	color bool
}

// styled is text that is safe to print as it is.
type styled string

// linef adds a line. Every string argument is made plain, but for those that are styled.
func (s *screen) linef(format string, args ...any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = Plain(text)
		}
	}
	s.WriteString(strings.TrimRight(fmt.Sprintf(format, args...), " ") + "\n")
}

func (s *screen) style(text string, attributes ...color.Attribute) styled {
	if !s.color {
		return styled(Plain(text))
	}
	style := color.New(attributes...)
	style.EnableColor()
	return styled(style.Sprint(Plain(text)))
}

func severityColor(severity report.Severity) color.Attribute {
	switch severity {
	case report.Error:
		return color.FgRed
	case report.Note:
		return color.FgBlue
	}
	return color.FgYellow
}

// table adds rows in aligned columns, the first as a heading.
func (s *screen) table(indent string, rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(Plain(cell)))
		}
	}
	for n, row := range rows {
		line := indent
		for i, cell := range row {
			line += cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(Plain(cell))+2)
		}
		if n == 0 {
			s.linef("%s", s.style(strings.TrimRight(line, " "), color.Faint))
		} else {
			s.linef("%s", line)
		}
	}
}
