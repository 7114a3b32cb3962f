package rule

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// WrittenAt maps a path in o's view to the input object whose text decides it, and to the path in that text.
func (o *Object) WrittenAt(path Path) Place {
	if o.Base != nil {
		if at, claimed := o.Base(path); claimed {
			return at.Object.WrittenAt(at.Path)
		}
	}
	if o.Origin != nil {
		path = o.Origin(path)
	}
	if o.Parent != nil {
		return o.Parent.WrittenAt(path)
	}
	if path == NamePath && NamePath.Text(o.Text.Value) == "" && GenerateNamePath.Text(o.Text.Value) != "" {
		path = GenerateNamePath
	}
	return Place{o, path}
}

// MadeFrom reports whether a Pod is one of a pod set of its Root.
func (o *Object) MadeFrom(set *workload.PodSet) bool {
	own, sets := o.WrittenAt("spec.containers"), o.Root().WrittenAt(set.SpecPath().Child("containers"))
	return own.Object.Text == sets.Object.Text && own.Path.Is(sets.Path)
}

// Fixable reports whether a path in o's view stands for a place in a text, and not for something that a controller adds.
func (o *Object) Fixable(path Path) bool {
	if o.Added != nil && o.Added(path) {
		return false
	}
	if o.Base != nil {
		if at, claimed := o.Base(path); claimed {
			return at.Object.Fixable(at.Path)
		}
	}
	if o.Origin != nil {
		path = o.Origin(path)
	}
	return o.Parent == nil || o.Parent.Fixable(path)
}

// Written is the path of WrittenAt.
func (o *Object) Written(path Path) Path { return o.WrittenAt(path).Path }

// WrittenValue returns what the text itself, not a default, gives at path, or nil.
func (o *Object) WrittenValue(path Path) any {
	at := o.WrittenAt(path)
	value, _ := at.Path.Get(at.Object.Text.Value)
	return value
}

// Wrote reports whether there is a WrittenValue.
func (o *Object) Wrote(path Path) bool { return o.WrittenValue(path) != nil }

// Range returns the place in the text that stands for path.
func (o *Object) Range(path Path) report.Range {
	at := o.WrittenAt(path)
	return at.Object.Text.Locate(at.Path, manifest.AtValue)
}

// MarkUnreadable records that the author's meaning at a path in Root's text is unknown: the value has
// the wrong type, is a placeholder, or sits under a misspelt key. That has its own finding, so later
// findings at or under the path, or that depend on it, are dropped.
func (o *Object) MarkUnreadable(written Path) { o.Root().unreadable.Add(written) }

// Readable reports whether all of the author's meaning at, above and under each path is known.
func (o *Object) Readable(paths ...Path) bool {
	return o.AllReadable() || !slices.ContainsFunc(paths, func(path Path) bool {
		at := o.WrittenAt(path)
		return at.Object.unreadable.Touches(at.Path)
	})
}

// hides reports whether path is at or under an unreadable value.
func (o *Object) hides(path Path) bool {
	if o.AllReadable() {
		return false
	}
	at := o.WrittenAt(path)
	return at.Object.unreadable.Covers(at.Path)
}

// AllReadable is a quick test that Readable holds for any path. It spares a sound object the work on its paths.
func (o *Object) AllReadable() bool {
	for ; o.Base == nil; o = o.Parent {
		if o.Parent == nil {
			return o.unreadable.Empty()
		}
	}
	return false
}
