package manifest

import (
	"fmt"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// TextWarning is about text that kubectl reads without complaint, but not as it was meant.
type TextWarning struct {
	Message string
	Path    fieldpath.Path
	Part    Part
	Fixes   []TextFix
}

// TextFix is one way to correct a warning's text. Object.Edits takes its change.
type TextFix struct {
	Title  string
	Safe   bool
	Change Change
}

func (d *Document) warnf(path fieldpath.Path, at position.Span, format string, args ...any) TextWarning {
	return TextWarning{Message: fmt.Sprintf(format, args...), Path: path, Part: partAt(d.Back(at))}
}

func (r *TextWarning) fix(title string, safe bool, splices ...position.Splice) {
	r.Fixes = append(r.Fixes, TextFix{title, safe, Change{Op: opText, splices: splices}})
}

// UnreadText points at what follows the object in its document, which kubectl skips.
func (o *Object) UnreadText() []TextWarning {
	d := o.document
	if !d.stopsEarly || !o.first || d.covers != nil {
		return nil
	}
	root := d.tree()
	at := position.SkipSpace(d.Text, root.End)
	if end := (position.Between(at, at+len("..."))); strings.HasPrefix(d.Text[at:], "...") {
		r := d.warnf("", end, `"..." ends the document, and kubectl ignores what follows until the next "---". Write "---" here if another object follows.`)
		next := position.NextLine(d.Text, at)
		rest, fault := d.variant([]position.Splice{position.Between(0, next).Delete()}).decode()
		if _, isObject := rest.Value.(map[string]any); isObject && fault == nil && position.EndsLine(d.Text, end.End) && d.Text[next-1] == '\n' {
			r.fix(`Change to "---"`, false, end.Replace(parse.Separator))
		}
		return []TextWarning{r}
	}
	if strings.HasPrefix(d.Text[at:], parse.Separator) && d.Text[at-1] == '\r' {
		return []TextWarning{d.warnf("", position.Between(at, at+len(parse.Separator)),
			`The lines end in a carriage return alone, so kubectl does not see this "---" and ignores what follows. Save the file with LF or CRLF.`)}
	}
	line, first := position.RestOfLine(d.Text, position.Between(at, len(d.Text))), position.Between(position.LineStart(d.Text, root.Start), root.Start)
	if root.Flow || len(root.Entries) == 0 || first.Start == first.End {
		return []TextWarning{d.warnf("", line, `The object ends before this, and kubectl ignores the rest of the document. Put "---" before another object.`)}
	}
	r := d.warnf("", line, "This line is indented less than the first (line %d), so kubectl ignores it and the rest of the document. Line them up.",
		d.lineOf(root.Start))
	if aligned := (first.Replace(d.Text[position.LineStart(d.Text, at):at])); len(root.Entries) == 1 {
		if result, fault := d.variant([]position.Splice{aligned}).decode(); fault == nil && !result.StopsEarly {
			r.fix("Line up the first line", false, aligned)
		}
	}
	return []TextWarning{r}
}
