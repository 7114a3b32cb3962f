package manifest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// These repairs take away what stood around a manifest where it was copied from.

func markdownFence(text string) repair {
	r := repair{message: "This line is a Markdown code fence, which came along with the manifest. Remove it.", title: "Remove the fence", safe: true}
	all := lines(text)
	outermost := len(text) // a fence in a script is indented further than the keys are
	for _, line := range all {
		if trimmed := trimmedLine(text, line.start); trimmed.end > trimmed.start {
			outermost = min(outermost, trimmed.start-line.start)
		}
	}
	var fences []span
	for _, line := range all {
		if rest := line.of(text)[min(outermost, line.end-line.start):]; strings.HasPrefix(rest, "```") || strings.HasPrefix(rest, "~~~") {
			fences = append(fences, line)
		}
	}
	if len(fences) == 0 {
		return r
	}
	r.at = trimmedLine(text, fences[0].start)
	if len(fences)%2 == 1 {
		// The other fence is in another document. It is the opening one if the manifest is above.
		if above := text[:fences[0].start]; strings.Contains(above, "kind:") || strings.Contains(above, `"kind"`) {
			fences = append([]span{{}}, fences...)
		} else {
			fences = append(fences, span{len(text), len(text)})
		}
	}
	// What lies outside the fences is prose, and each pair holds a document.
	fences = append(append([]span{{}}, fences...), span{len(text), len(text)})
	for i := 0; i < len(fences); i += 2 {
		before, after, with := fences[i], fences[i+1], ""
		if i > 0 && i+2 < len(fences) {
			with = separator + text[lineEnd(text, after.start):after.end]
		}
		switch {
		case with != "" || skipSpace(text, before.end) < after.start:
			r.safe, r.title = false, "Keep only what is inside the fences"
			r.splices = append(r.splices, splice{span{before.start, after.end}, with})
		case before.end > before.start:
			r.splices = append(r.splices, splice{before, ""})
		case after.end > after.start:
			r.splices = append(r.splices, splice{after, ""})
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

func shellWrapper(text string) repair {
	r := repair{title: "Remove the shell's lines"}
	remove := func(what, shown span, message string) {
		if r.splices = append(r.splices, splice{what, ""}); r.message == "" {
			r.at, r.message = shown, message
		}
	}
	// Above the manifest and below a here-document, a line without a key is more of the script, or its output.
	end, first, outside := "EOF", skipSpace(text, 0), true
	for _, line := range lines(text) {
		content, shown := strings.TrimRight(line.of(text), " \t\r\n"), trimmedLine(text, line.start)
		if content == "" || isBlank(content[0]) && line.start > first {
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
			at := span{line.start, line.start + len(prompt)}
			remove(at, span{at.start, at.start + len(strings.TrimSpace(prompt))}, `Lines start with ">", a shell's prompt or a quotation mark from mail or Markdown. Remove it from each.`)
		case text[shown.start] == '#':
		case outside && isBare(text, shown) && unicode.IsLetter(rune(content[0])):
			r.splices = append(r.splices, splice{line, ""})
		default:
			outside = false
		}
	}
	if r.message == "" {
		return repair{}
	}
	return r
}

// gutter finds line numbers, or a diff's plus, at the start of every line.
func gutter(text string) repair {
	r := repair{title: "Remove it from each line", message: `Each line starts with its number or a diff's "+", which came along with the manifest. Remove them.`}
	for _, line := range lines(text) {
		content := strings.TrimRight(line.of(text), "\r\n")
		if mark := pastePatterns().gutter.FindString(content); mark != "" {
			r.splices = append(r.splices, splice{span{line.start, line.start + len(mark)}, ""})
		} else if strings.TrimSpace(content) != "" {
			return repair{}
		}
	}
	return r
}

// indentedSeparator finds several documents that were indented as a whole, as they are in a Markdown list.
func indentedSeparator(text string) repair {
	r := repair{title: "Remove the indentation from each line",
		message: `This "---" is indented, and it ends a document only at the very start of a line. Remove the indentation from the whole text.`}
	first := trimmedLine(text, skipSpace(text, 0))
	indent := text[lineStart(text, first.start):first.start]
	if indent == "" {
		return repair{}
	}
	for _, line := range lines(text) {
		if rest, ok := strings.CutPrefix(line.of(text), indent); ok {
			r.splices = append(r.splices, splice{span{line.start, line.start + len(indent)}, ""})
			if strings.TrimRight(rest, " \r\n") == separator && r.at.end == 0 {
				r.at = trimmedLine(text, line.start)
			}
		}
	}
	if r.at.end == 0 {
		return repair{}
	}
	return r
}
