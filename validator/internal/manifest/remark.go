package manifest

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
)

// Remark is about text that kubectl reads without complaint, but not as it was meant.
type Remark struct {
	Message string
	Path    fieldpath.Path
	Part    Part
	Fixes   []RemarkFix
}

// RemarkFix is one way to mend a remark's text. Object.Edits takes its change.
type RemarkFix struct {
	Title  string
	Safe   bool
	Change Change
}

func (d *Document) remarkf(path fieldpath.Path, at span, format string, args ...any) Remark {
	return Remark{Message: fmt.Sprintf(format, args...), Path: path, Part: partAt(d.back(at))}
}

func (r *Remark) fix(title string, safe bool, splices ...splice) {
	r.Fixes = append(r.Fixes, RemarkFix{title, safe, Change{Op: opText, splices: splices}})
}

// UnreadText points at what follows the object in its document, which kubectl passes over.
func (o *Object) UnreadText() []Remark {
	d := o.document
	if !d.stopsEarly || !o.first || d.covers != nil {
		return nil
	}
	root := d.tree()
	at := skipSpace(d.text, root.end)
	if end := (span{at, at + len("...")}); strings.HasPrefix(d.text[at:], "...") {
		r := d.remarkf("", end, `"..." ends the document, and kubectl ignores what follows until the next "---". Write "---" here if another object follows.`)
		next := nextLine(d.text, at)
		rest, fault := d.variant([]splice{{span{0, next}, ""}}).decode()
		if _, isObject := rest.value.(map[string]any); isObject && fault == nil && endsLine(d.text, end.end) && d.text[next-1] == '\n' {
			r.fix(`Change to "---"`, false, splice{end, separator})
		}
		return []Remark{r}
	}
	if strings.HasPrefix(d.text[at:], separator) && d.text[at-1] == '\r' {
		return []Remark{d.remarkf("", span{at, at + len(separator)},
			`The lines end in a carriage return alone, so kubectl does not see this "---" and ignores what follows. Save the file with LF or CRLF.`)}
	}
	line, first := d.restOfLine(span{at, len(d.text)}), span{lineStart(d.text, root.start), root.start}
	if root.flow || len(root.entries) == 0 || first.start == first.end {
		return []Remark{d.remarkf("", line, `The object ends before this, and kubectl ignores the rest of the document. Put "---" before another object.`)}
	}
	r := d.remarkf("", line, "This line is indented less than the first (line %d), so kubectl ignores it and the rest of the document. Line them up.", d.lineOf(root.start))
	if aligned := (splice{first, d.text[lineStart(d.text, at):at]}); len(root.entries) == 1 {
		if result, fault := d.variant([]splice{aligned}).decode(); fault == nil && !result.stopsEarly {
			r.fix("Line up the first line", false, aligned)
		}
	}
	return []Remark{r}
}

// StrayCharacters finds the keys and values with a no-break space, an invisible character or curly
// quotes where YAML would need the plain ones. Prose and other scripts' punctuation draw nothing.
func (o *Object) StrayCharacters() []Remark {
	d := o.document
	if o.isPlain() {
		return nil
	}
	var remarks []Remark
	eachEntry(o.node(), nil, func(steps []string, e *entry) {
		for _, at := range []span{e.key, e.value.span} {
			isKey := at == e.key
			if !isKey && !e.value.isScalar() {
				continue
			}
			cause, splices := strayIn(at.of(d.text), isKey || !isFreeText(steps), isKey || e.value.kind == plainScalar, slices.Contains(steps, "command") || slices.Contains(steps, "args"))
			if cause == "" {
				continue
			}
			for i := range splices {
				splices[i].span = splices[i].shift(at.start)
			}
			shown := at
			if !isKey && d.restOfLine(at) != at {
				shown = splices[0].span
			}
			r := d.remarkf(pathOf(o.Value, steps), shown, "%s", cause)
			if isKey { // the entries beside it may have been meant to go under it
				r.Path = r.Path.Parent()
			}
			r.fix("", false, splices...)
			remarks = append(remarks, r)
		}
	})
	if len(remarks) == 0 {
		return nil
	}
	// The first remark's fix mends them all.
	var all []splice
	for i := range remarks {
		all, remarks[i].Fixes = append(all, remarks[i].Fixes[0].Change.splices...), nil
	}
	if all = disjoint(all); o.parsesWith(all) {
		remarks[0].fix("Use plain characters", false, all...)
	}
	return remarks
}

// parsesWith reports whether the object can still be read with splices made. A List's item is tried alone.
func (o *Object) parsesWith(splices []splice) bool {
	d, n := o.document, o.node()
	if o.steps != nil {
		indent := ""
		if !n.flow {
			indent = strings.Repeat(" ", n.start-lineStart(d.text, n.start))
		}
		splices = slices.Concat([]splice{{span{0, n.start}, indent}}, splices, []splice{{span{n.end, len(d.text)}, ""}})
	}
	result, fault := d.variant(splices).decode()
	return fault == nil && (!result.stopsEarly || d.stopsEarly)
}

// isPlain reports whether the object's text has no character that could be stray.
func (o *Object) isPlain() bool {
	text := o.document.text
	if o.steps != nil {
		text = o.node().of(text)
	}
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf && (isStray(r) || isCurly(r)) })
}

// strayIn words what is stray in a key or a scalar, if anything. In free text that is only what
// stands at an edge, or in a command a no-break space, which no shell splits words at.
func strayIn(text string, strict, unquoted, command bool) (cause string, splices []splice) {
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	if unquoted && isCurly(first) && (isCurly(last) || strict) {
		return fmt.Sprintf("%s has curly quotes, which YAML keeps as part of the text. Use straight quotes.", phrase.Shorten(text)),
			replacing(text, func(r rune) rune { return straightQuote(plainSpace(r)) })
	}
	harmful := isStray
	if !strict && (!unquoted || !isStray(first) && !isStray(last)) {
		harmful = func(r rune) bool { return command && r == '\u00a0' }
	}
	at := strings.IndexFunc(text, harmful)
	if at < 0 {
		return "", nil
	}
	r, _ := utf8.DecodeRuneInString(text[at:])
	return fmt.Sprintf("This has %s, as text copied from a web page often does. It is kept as part of the text. Replace it with a plain space, or remove it.", describeStray(r)),
		replacing(text, plainSpace)
}

// eachEntry visits what is written under n, in the text's order. The steps are only valid during the visit.
func eachEntry(n *node, steps []string, visit func([]string, *entry)) {
	for i := range n.entries {
		e, steps := &n.entries[i], steps
		if !e.merge {
			steps = append(steps, n.step(i))
			visit(steps, e)
		}
		eachEntry(e.value, steps, visit)
	}
}
