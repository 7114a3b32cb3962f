package rule

import (
	"fmt"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Place is a path in an object's view.
type Place struct {
	Object *Object
	Path   Path
}

// Finding is a mistake, said in field paths. Its methods add to it and return it, for chaining.
type Finding struct {
	Rule     *Rule
	Severity report.Severity
	Stage    report.Stage
	Message  string
	Place
	Part    manifest.Part
	Related []Related
	Fixes   []Fix
	Switch  *report.Switch
	// Fallback marks a library's error in general words. Another error at the same place replaces it.
	Fallback bool
	// Dropped marks a finding that only follows from an unreadable value.
	Dropped bool
}

// Related is another place that takes part in a finding.
type Related struct {
	Place
	Message string
}

// Fix is one way to mend a finding. Its paths are in the view of the finding's object.
type Fix struct {
	Title   string
	Safe    bool
	Changes []manifest.Change
}

// AtKey underlines the key, where the value would be underlined otherwise.
func (f *Finding) AtKey() *Finding {
	f.Part = manifest.AtKey
	return f
}

// Addf appends a sentence to the message.
func (f *Finding) Addf(format string, args ...any) *Finding {
	f.Message += " " + fmt.Sprintf(format, args...)
	return f
}

// DependsOn drops the finding if any of these paths is unreadable, as it may then be untrue.
func (f *Finding) DependsOn(paths ...Path) *Finding {
	for _, path := range paths {
		f.Dropped = f.Dropped || !f.Object.Readable(path)
	}
	return f
}

// See points at another place that takes part, in any object, old ones included.
func (f *Finding) See(o *Object, path Path, format string, args ...any) *Finding {
	f.Related = append(f.Related, Related{Place{o, path}, fmt.Sprintf(format, args...)})
	f.Dropped = f.Dropped || o.hides(path)
	return f
}

// Fix offers a mend that the user must choose.
func (f *Finding) Fix(title string, changes ...manifest.Change) *Finding {
	f.Fixes = append(f.Fixes, Fix{title, false, changes})
	return f
}

// SafeFix offers the one right mend, which --fix applies unasked.
func (f *Finding) SafeFix(title string, changes ...manifest.Change) *Finding {
	f.Fixes = append(f.Fixes, Fix{title, true, changes})
	return f
}

// Suggest adds the choice that the value at the finding's path nearly is, with a fix, or else lists the choices.
func (f *Finding) Suggest(got string, choices []string) *Finding {
	if near, ok := phrase.Nearest(got, choices); ok {
		return f.Addf("Did you mean %q?", near).Fix(fmt.Sprintf("Change to %q", near), manifest.Set(f.Path, near))
	}
	if len(choices) > 0 {
		f.Addf("Use %s.", phrase.Or(phrase.Quoted(choices)))
	}
	return f
}

// Offer names other cluster settings, under which the answer differs. Package release makes them.
func (f *Finding) Offer(settings report.Switch) *Finding {
	f.Switch = &settings
	return f
}
