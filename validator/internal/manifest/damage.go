package manifest

import (
	"cmp"
	"fmt"
	"strings"
)

// repair undoes one kind of damage that text takes on its way from a web page, a chat or a terminal.
type repair struct {
	message, title string
	// safe is set where the repair is the one right answer.
	safe bool
	// at is what to point at, if not the first splice.
	at      span
	splices []splice
}

// damage names the cause, if damage is why the document is not read as an object.
// The fault is the parser's, or nil where the text parses, but as the wrong value.
func (d *Document) damage(wrong any, fault *Fault) *Fault {
	if head := d.text[:min(len(d.text), 64)]; strings.Count(head, "\x00") > len(head)/4 {
		return d.faultf(Pasted, span{}, "This text is UTF-16 read as UTF-8: every other byte is zero. Save it as UTF-8; Windows PowerShell's \">\" writes UTF-16.")
	}
	var found []repair
	var all []splice
	for _, find := range []func(string) repair{
		markdownFence, shellWrapper, gutter, indentedSeparator, terminalColours, straySpaces, curlyQuotes, typographicDashes, wideColons, indentingTabs,
	} {
		if r := find(d.text); len(r.splices) > 0 {
			r.at = cmp.Or(r.at, r.splices[0].span)
			found, all = append(found, r), append(all, r.splices...)
		}
	}
	helps := func(splices []splice) bool {
		result, left := d.variant(splices).decode()
		if fault != nil {
			return fault.precedes(left)
		}
		_, isObject := result.value.(map[string]any)
		if isNameless(wrong) && !hasStrayKey(wrong) {
			return left == nil && isObject && !isNameless(result.value)
		}
		return left == nil && (isObject || result.value == nil) && !hasStrayKey(result.value)
	}
	// The least that mends it is tried first, as the rest may be meant: a script may well hold a curly quote.
	for _, r := range found {
		if helps(r.splices) {
			damage := d.offer(d.faultf(Pasted, r.at, "%s", r.message), r.title, r.safe, r.splices...)
			if len(damage.Fixes) == 0 && len(found) > 1 {
				d.offer(damage, "Clean up the pasted text", false, disjoint(all)...)
			}
			return damage
		}
	}
	if all = disjoint(all); len(found) > 1 && helps(all) {
		return d.offer(d.faultf(Pasted, found[0].at, "%s", found[0].message), "Clean up the pasted text", false, all...)
	}
	return nil
}

// isNameless reports whether a value is a mapping that does not say what it is, as when each line starts with its number.
func isNameless(value any) bool {
	fields, isObject := value.(map[string]any)
	return isObject && fields["apiVersion"] == nil && fields["kind"] == nil
}

// lines returns the span of each line, with its break.
func lines(text string) (all []span) {
	for at := 0; at < len(text); at = all[len(all)-1].end {
		all = append(all, span{at, nextLine(text, at)})
	}
	return all
}

func terminalColours(text string) repair {
	r := repair{message: "This text holds a terminal's colour codes. Remove them, or print it again without colour.", title: "Remove the colour codes", safe: true}
	for _, at := range pastePatterns().colour.FindAllStringIndex(text, -1) {
		r.splices = append(r.splices, splice{span{at[0], at[1]}, ""})
	}
	return r
}

// indentingTabs tries the usual tab widths, and takes the first with which the text parses.
func indentingTabs(text string) (r repair) {
	if !strings.Contains(text, "\t") {
		return r
	}
	for _, width := range []int{2, 4, 8} {
		attempt := repair{message: "This line is indented with a tab, and YAML allows only spaces. Replace the tabs.", title: fmt.Sprintf("Replace each tab with %d spaces", width)}
		script := -1 // the indentation of the key whose block of text is being passed
		for _, line := range lines(text) {
			content := trimmedLine(text, line.start)
			indent := text[line.start:content.start]
			if spaces := len(indent) - len(strings.TrimLeft(indent, " ")); script >= 0 && (spaces > script || content.start == content.end) {
				continue // a script may indent with tabs
			}
			parts := splitLine(text, content)
			if script = -1; strings.IndexAny(parts.value.of(text), "|>") == 0 && !strings.Contains(indent, "\t") {
				script = len(indent)
			}
			if strings.Contains(indent, "\t") {
				attempt.splices = append(attempt.splices, splice{span{line.start, content.start}, strings.ReplaceAll(indent, "\t", strings.Repeat(" ", width))})
			}
		}
		if len(attempt.splices) == 0 {
			return r
		}
		if _, err := yamlTree(rewritten(text, attempt.splices).text); err == nil {
			return attempt
		} else if width == 2 {
			r = attempt
		}
	}
	return r
}
