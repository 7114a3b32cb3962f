package manifest

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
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
		if strings.Contains(text[:fences[0].start], "kind:") {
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

var shellPatterns = sync.OnceValue(func() (p struct{ command, heredoc, colour *regexp.Regexp }) {
	p.command = regexp.MustCompile(`^\s*(?:(?:\(\S+\) )?(?:\[?[\w.-]+@[\w.-]+[^$#%]*|PS [^>]*>)[$#%]?(?:\s|$)|[$%❯➜](?:\s|$)|(?:sudo )?(?:kubectl|cat|oc|helm|envsubst) )`)
	p.heredoc = regexp.MustCompile(`<<-?\s*['"]?(\w+)`)
	p.colour = regexp.MustCompile("\x1b\\[[0-9;?]*[A-Za-z~]")
	return p
})

func shellWrapper(text string) repair {
	r := repair{title: "Remove the shell's lines"}
	end := "EOF"
	for _, line := range lines(text) {
		content := strings.TrimRight(line.of(text), " \t\r\n")
		outer := content != "" && !isBlank(content[0]) || skipSpace(text, 0) >= line.start
		switch command := strings.TrimPrefix(content, "> "); {
		case outer && (command == end || shellPatterns().command.MatchString(content)):
			if match := shellPatterns().heredoc.FindStringSubmatch(content); match != nil {
				end = match[1]
			}
			if r.splices = append(r.splices, splice{line, ""}); r.message == "" {
				r.at, r.message = trimmedLine(text, line.start), "This line is a shell's prompt or command, not part of the manifest. Remove it, and any line that ends its here-document."
				if command == end {
					r.message = fmt.Sprintf("%q ends a shell's here-document, and is not part of the manifest. Remove it.", end)
				}
			}
		case command != content || content == ">":
			r.splices = append(r.splices, splice{span{line.start, line.start + min(len(content), len("> "))}, ""})
			if r.message == "" {
				r.at, r.message = span{line.start, line.start + 1}, `Lines start with ">", a shell's prompt or a quotation mark from mail or Markdown. Remove it from each.`
			}
		}
	}
	return r
}

// gutter finds line numbers, or a diff's plus, at the start of every line.
func gutter(text string) repair {
	r := repair{title: "Remove it from each line", message: `Each line starts with its number or a diff's "+", which came along with the manifest. Remove them.`}
	for _, line := range lines(text) {
		content := line.of(text)
		rest, found := strings.CutPrefix(content, "+")
		if number := strings.TrimLeft(content, " "); !found {
			rest, found = strings.CutPrefix(strings.TrimLeft(number, "0123456789"), "\t")
			found = found && number[0] != '\t'
		}
		if found {
			r.splices = append(r.splices, splice{span{line.start, line.end - len(rest)}, ""})
		} else if strings.TrimSpace(content) != "" {
			return repair{}
		}
	}
	if len(r.splices) > 0 {
		r.at = r.splices[0].span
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
