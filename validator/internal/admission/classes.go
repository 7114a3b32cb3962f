package admission

import (
	"fmt"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// classIn returns the class of that name that the scene has, if it can be read.
func classIn[T any](p *rule.Pass, s *scene, name string) (*rule.Object, *T) {
	o := s.held(p, rule.Lookup[T](p, "", name))
	if o == nil || !o.Readable("") {
		return nil, nil
	}
	return o, o.View.(*T)
}

// allKnown reports whether a class that the input lacks certainly does not exist. An input with none of the kind says nothing of them.
func allKnown[T any](in *rule.Input) bool {
	if !in.Complete || in.Partial || len(rule.Objects[T](in)) == 0 {
		return false
	}
	for _, o := range rule.Objects[T](in) {
		if !o.Readable(rule.NamePath) {
			return false
		}
	}
	return true
}

// reportMissingClass returns nil if the scene has the class that a Pod names at path, or if the input has none of its kind.
func reportMissingClass[T any](p *rule.Pass, s *scene, path rule.Path, name string) *rule.Finding {
	class := rule.Lookup[T](p, "", name)
	if len(rule.Objects[T](p.Input)) == 0 || s.held(p, class) != nil {
		return nil
	}
	index := rule.IndexOf[T](p.Input)
	severity, state := report.Warning, "is not in the input. Unless the cluster has it,"
	switch certain := allKnown[T](p.Input); {
	case class != nil && certain:
		severity, state = report.Error, "comes later in this file, so"
	case class != nil:
		state = "comes later in this file. Unless the cluster has it already,"
	case certain:
		severity, state = report.Error, "does not exist, so"
	}
	f := p.Reportf(severity, path, "%s %s %s the API server refuses %s.", index.Kind, phrase.Value(name), state, Subject(p))
	names := index.Names[""]
	switch near, found := phrase.Nearest(name, names); {
	case class != nil:
		f.Addf("Move the class up.").See(class, rule.NamePath, "the class")
	case found:
		f.Addf("Did you mean %q?", near).Fix(fmt.Sprintf("Change to %q", near), manifest.Set(path, near))
	default:
		f.Addf("Use %s, or ask the cluster's admin to create it.", phrase.Or(phrase.Quoted(names)))
	}
	return f
}
