package template

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Masked punctuation moves to the end of the last private-use plane, where YAML sees only letters.
const maskBase = 0x10FF00

// Mask hides a placeholder's punctuation from a parser.
func Mask(text string) string {
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf && !isWordByte(byte(r)) {
			return maskBase + r
		}
		return r
	}, text)
}

// Unmask undoes Mask, anywhere in a text.
func Unmask(text string) string {
	return strings.Map(func(r rune) rune {
		if maskBase <= r && r < maskBase+utf8.RuneSelf {
			return r - maskBase
		}
		return r
	}, text)
}

// Cover is a stretch of a template, and the text to parse in its place.
type Cover struct {
	Start, End int
	// Text is empty for a stretch that stands for any number of lines.
	Text string
	// Indent is the column, from 0, at which those lines would start.
	Indent int
	// Closes is set for the end of a condition or a loop, which adds nothing itself.
	Closes bool
}

// role is what an action does to the text around it.
type role int

const (
	prints role = iota
	opens
	defines
	branches
	closes
	silent
)

func roleOf(action string) role {
	inside := strings.TrimLeft(action, "{%-+~ \t\r\n")
	switch word := leadingWord(inside); word {
	case "if", "range", "with", "for", "block":
		return opens
	case "define", "macro":
		return defines
	case "else", "elif":
		return branches
	case "end", "endif", "endfor", "endwith", "endblock", "endmacro":
		return closes
	}
	if strings.HasPrefix(inside, "/*") || strings.HasPrefix(inside, "#") || strings.HasPrefix(inside, "set ") || strings.Contains(inside, ":=") {
		return silent
	}
	return prints
}

// Covers returns what makes a template parse as YAML, in order: a placeholder within a line is
// masked, and one that stands for whole lines is left out, as is every branch of a condition but the first.
func Covers(text string) []Cover {
	var covers []Cover
	depth, skipping := 0, 0 // skipping is the depth of the block that is being left out
	for _, line := range byLine(text, Find(text)) {
		for _, p := range line.placeholders {
			action := text[p.Start:p.End]
			role := prints
			if p.Style == Action {
				role = roleOf(action)
			}
			if role == opens || role == defines {
				depth++
			}
			indent, indents := indentOf(action)
			switch {
			case skipping > 0:
				covers[len(covers)-1].End = p.End
			case line.alone || indents && p.Style == Action:
				if !indents {
					indent = line.indent
				}
				start := len(strings.TrimRight(text[:p.Start], " \t"))
				covers = append(covers, Cover{Start: start, End: p.End, Indent: indent, Closes: role == closes})
				if role == branches || role == defines {
					skipping = depth
				}
			default:
				covers = append(covers, Cover{Start: p.Start, End: p.End, Text: Mask(action)})
			}
			if role == closes && depth > 0 {
				if depth--; depth < skipping {
					skipping = 0
				}
			}
		}
	}
	return covers
}

// indentOf reads the number in Helm's "| indent 4" or "| nindent 4".
func indentOf(action string) (int, bool) {
	_, rest, _ := strings.Cut(action, "indent")
	indent, err := strconv.Atoi(leadingWord(strings.TrimLeft(rest, " (")))
	return indent, err == nil
}

// line is the placeholders that share a line.
type line struct {
	placeholders []Placeholder
	indent       int
	// alone is set when the line holds nothing else but a comment.
	alone bool
}

func byLine(text string, placeholders []Placeholder) []line {
	var lines []line
	done := 0
	for i, p := range placeholders {
		gap := text[done:p.Start]
		if start := strings.LastIndexAny(gap, "\r\n") + 1; start > 0 || i == 0 {
			gap = gap[start:]
			lines = append(lines, line{indent: len(gap), alone: true})
		}
		last := &lines[len(lines)-1]
		last.placeholders = append(last.placeholders, p)
		last.alone = last.alone && strings.Trim(gap, " \t") == ""
		done = p.End
	}
	for i := range lines {
		rest := strings.TrimLeft(text[lines[i].placeholders[len(lines[i].placeholders)-1].End:], " \t")
		lines[i].alone = lines[i].alone && (rest == "" || strings.Contains("\r\n#", rest[:1]))
	}
	return lines
}
