package paste

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// These cleanups take away what stood around a manifest where it was copied from.

func markdownFence(text string) Cleanup {
	r := Cleanup{Message: "This line is a Markdown code fence, which came along with the manifest. Remove it.", Title: "Remove the fence", Safe: true}
	all := lines(text)
	outermost := len(text) // a fence in a script is indented further than the keys are
	for _, line := range all {
		if trimmed := position.TrimmedLine(text, line.Start); trimmed.End > trimmed.Start {
			outermost = min(outermost, trimmed.Start-line.Start)
		}
	}
	var fences []position.Span
	for _, line := range all {
		if rest := line.Of(text)[min(outermost, line.End-line.Start):]; strings.HasPrefix(rest, "```") || strings.HasPrefix(rest, "~~~") {
			fences = append(fences, line)
		}
	}
	if len(fences) == 0 {
		return r
	}
	r.At = position.TrimmedLine(text, fences[0].Start)
	if len(fences)%2 == 1 {
		// The other fence is in another document. It is the opening one if the manifest is above.
		if above := text[:fences[0].Start]; strings.Contains(above, "kind:") || strings.Contains(above, `"kind"`) {
			fences = append([]position.Span{{}}, fences...)
		} else {
			fences = append(fences, position.Between(len(text), len(text)))
		}
	}
	// What lies outside the fences is prose, and each pair holds a document.
	fences = append(append([]position.Span{{}}, fences...), position.Between(len(text), len(text)))
	for i := 0; i < len(fences); i += 2 {
		before, after, with := fences[i], fences[i+1], ""
		if i > 0 && i+2 < len(fences) {
			with = parse.Separator + text[position.LineEnd(text, after.Start):after.End]
		}
		switch {
		case with != "" || position.SkipSpace(text, before.End) < after.Start:
			r.Safe, r.Title = false, "Keep only what is inside the fences"
			r.Splices = append(r.Splices, position.Between(before.Start, after.End).Replace(with))
		case before.End > before.Start:
			r.Splices = append(r.Splices, before.Delete())
		case after.End > after.Start:
			r.Splices = append(r.Splices, after.Delete())
		}
	}
	return r
}

var pastePatterns = sync.OnceValue(func() (p struct{ command, heredoc, continuation, colour, gutter *regexp.Regexp }) {
	p.command = regexp.MustCompile(`^\s*(?:` + strings.Join([]string{
		`(?:\(\S+\) )?(?:\[?[\w.-]+@[\w.-]+[^$#%]*|PS [^>]*>)[$#%]?(?:\s|$)`, // me@box:~$
		`(?:[$%❯➜]|[~/][^\s:]* ?[$#%]|\w*sh-[\d.]+[$#])(?:\s|$)`,             // $, ~/work $, bash-5.2#
		`[A-Z]:\\[^>]*>`,
		`(?:sudo )?(?:kubectl|cat|oc|helm|envsubst) `,
		`\w[^:#]*\s<<-?\s*['"]?\w`,
		`@['"]$|['"]@(?:\s|$)`, // PowerShell's here-string
	}, "|") + `)`)
	p.heredoc = regexp.MustCompile(`<<-?\s*['"]?(\w+)`)
	p.continuation = regexp.MustCompile(`^(?:(?:pipe )?heredoc)?>(?: |$)`)
	p.colour = regexp.MustCompile("\x1b\\[[0-9;?]*[A-Za-z~]")
	p.gutter = regexp.MustCompile(`^(?:\+| *\d+(?: *│ ?|[\t: ]|$))`)
	return p
})

// usualEnds are known without the line that opens the here-document, which may be in an earlier document.
var usualEnds = []string{"EOF", "EOT", "EOL", "END", "YAML"}

func shellWrapper(text string) Cleanup {
	r := Cleanup{Title: "Remove the shell's lines"}
	remove := func(what, shown position.Span, message string) {
		if r.Splices = append(r.Splices, what.Delete()); r.Message == "" {
			r.At, r.Message = shown, message
		}
	}
	// Above the manifest and below a here-document, a line without a key is more of the script, or its output.
	end, first, outside := "EOF", position.SkipSpace(text, 0), true
	for _, line := range lines(text) {
		content, shown := strings.TrimRight(line.Of(text), " \t\r\n"), position.TrimmedLine(text, line.Start)
		if content == "" || position.IsBlank(content[0]) && line.Start > first {
			continue
		}
		prompt := pastePatterns().continuation.FindString(content)
		switch word := content[len(prompt):]; {
		case word == end || slices.Contains(usualEnds, word):
			remove(line, shown, fmt.Sprintf("%q ends a shell's here-document, and is not part of the manifest. Remove it.", word))
			outside = true
		case pastePatterns().command.MatchString(content):
			remove(line, shown, "This line is a shell's prompt or command, not part of the manifest. Remove it, and any line that ends its here-document.")
			if match := pastePatterns().heredoc.FindStringSubmatch(content); match != nil {
				end, outside = match[1], false
			}
		case prompt != "":
			at := position.Between(line.Start, line.Start+len(prompt))
			remove(at, position.Between(at.Start, at.Start+len(strings.TrimSpace(prompt))),
				`Lines start with ">", a shell's prompt or a quotation mark from mail or Markdown. Remove it from each.`)
		case text[shown.Start] == '#':
		case outside && parse.IsBare(text, shown) && unicode.IsLetter(rune(content[0])):
			r.Splices = append(r.Splices, line.Delete())
		default:
			outside = false
		}
	}
	if r.Message == "" {
		return Cleanup{}
	}
	return r
}

// gutter finds line numbers, or a diff's plus, at the start of every line.
func gutter(text string) Cleanup {
	r := Cleanup{Title: "Remove it from each line", Message: `Each line starts with its number or a diff's "+", which came along with the manifest. Remove them.`}
	for _, line := range lines(text) {
		content := strings.TrimRight(line.Of(text), "\r\n")
		if mark := pastePatterns().gutter.FindString(content); mark != "" {
			r.Splices = append(r.Splices, position.Between(line.Start, line.Start+len(mark)).Delete())
		} else if strings.TrimSpace(content) != "" {
			return Cleanup{}
		}
	}
	return r
}

// indentedSeparator finds several documents that were indented as a whole, as they are in a Markdown list.
func indentedSeparator(text string) Cleanup {
	r := Cleanup{Title: "Remove the indentation from each line",
		Message: `This "---" is indented, and it ends a document only at the very start of a line. Remove the indentation from the whole text.`}
	first := position.TrimmedLine(text, position.SkipSpace(text, 0))
	indent := text[position.LineStart(text, first.Start):first.Start]
	if indent == "" {
		return Cleanup{}
	}
	for _, line := range lines(text) {
		if rest, ok := strings.CutPrefix(line.Of(text), indent); ok {
			r.Splices = append(r.Splices, position.Between(line.Start, line.Start+len(indent)).Delete())
			if strings.TrimRight(rest, " \r\n") == parse.Separator && r.At.End == 0 {
				r.At = position.TrimmedLine(text, line.Start)
			}
		}
	}
	if r.At.End == 0 {
		return Cleanup{}
	}
	return r
}
