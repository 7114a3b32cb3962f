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
	// Conditional marks a finding that rests on a choice among variants.
	Conditional bool
	// IsCause and IsSymptom tie the finding to others about the same mistake. See FollowsFrom and Replaces.
	IsCause, IsSymptom func(other *Finding) bool
}

// Related is another place that takes part in a finding.
type Related struct {
	Place
	Message string
}

// Fix is one way to fix a finding. Its paths are in the view of the finding's object.
type Fix struct {
	Title   string
	Safe    bool
	Changes []manifest.Change
}

// Refuses reports whether the finding is an error that stands.
func (f *Finding) Refuses() bool { return f.Severity == report.Error && !f.Dropped }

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

// FollowsFrom makes the finding a consequence: the report drops it if it shows an error, about the same input object, that isCause holds for.
func (f *Finding) FollowsFrom(isCause func(other *Finding) bool) *Finding {
	if earlier := f.IsCause; earlier != nil {
		f.IsCause = func(other *Finding) bool { return earlier(other) || isCause(other) }
	} else {
		f.IsCause = isCause
	}
	return f
}

// AnyError is the argument of FollowsFrom for a finding that matters only if nothing else is wrong.
func AnyError(*Finding) bool { return true }

// Replaces makes the finding a cause: while the report shows it, it drops the findings that isSymptom holds for.
func (f *Finding) Replaces(isSymptom func(other *Finding) bool) *Finding {
	f.IsSymptom = isSymptom
	return f
}

// See points at another place that takes part, in any object, old ones included.
func (f *Finding) See(o *Object, path Path, format string, args ...any) *Finding {
	f.Related = append(f.Related, Related{Place{o, path}, fmt.Sprintf(format, args...)})
	f.Dropped = f.Dropped || o.hides(path)
	return f
}

// Fix offers a fix that the user must choose.
func (f *Finding) Fix(title string, changes ...manifest.Change) *Finding {
	f.Fixes = append(f.Fixes, Fix{title, false, changes})
	return f
}

// FixSafeIf is SafeFix if the condition holds, and otherwise Fix.
func (f *Finding) FixSafeIf(safe bool, title string, changes ...manifest.Change) *Finding {
	f.Fixes = append(f.Fixes, Fix{title, safe, changes})
	return f
}

// SafeFix offers a fix that --fix applies unasked, so the text must have no other plausible reading.
// The engine makes it a choice if it would grant a privilege.
func (f *Finding) SafeFix(title string, changes ...manifest.Change) *Finding {
	f.Fixes = append(f.Fixes, Fix{title, true, changes})
	return f
}

// FixOnCreate offers a fix, except to an update, for a field that cannot change once the object exists.
func (f *Finding) FixOnCreate(safe bool, title string, changes ...manifest.Change) *Finding {
	if f.Object.Old == nil {
		f.Fixes = append(f.Fixes, Fix{title, safe, changes})
	}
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
