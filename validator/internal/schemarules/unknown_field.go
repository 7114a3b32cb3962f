package schemarules

import (
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
)

var unknownField = &rule.Rule{
	ID:      "unknown-field",
	Stage:   rule.Apply,
	Summary: "The object has a field that its kind does not know: misspelt, at the wrong level, or from another release.",
	Advice:  "Correct its name or its indentation.",
	Explains: []string{
		`strict decoding error: unknown field "*"`, `Warning: unknown field "*"`,
		`ValidationError(*): unknown field "*"`, "field not declared in schema",
	},
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		if problem.Type != rule.UnknownField {
			return false
		}
		path := problem.Path
		parent, name := path.Split()
		f := p.Errorf(path, "%s has no field %s.", owner(p, parent), phrase.Value(name)).AtKey()
		if other, ok := releaseWhere(p, path, func(n *schema.Node) bool { return n != nil }); ok {
			f.Addf("%s", whichRelease(p, other)).Offer(other.Switch())
			return true
		}
		fields := p.Schema.At(parent).Fields()
		free := slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return p.Wrote(parent.Child(field)) })
		near, isNear := phrase.Nearest(name, free)
		home, hasHome := homeOf(p, path, problem.BadValue)
		alike := sharingWords(p, parent, name, free, problem.BadValue)
		switch {
		case !isNear && isBareLabel(p, path, problem.BadValue) && (!hasHome || !home.Parent().Is(parent.Parent()) || p.Wrote(home)):
			fixBareLabel(p, f, problem.BadValue)
		case (!hasHome || p.Wrote(home)) && isSpareSpec(p, path, problem.BadValue):
			fixSpareSpec(p, f, problem.BadValue.(map[string]any))
		case isNear && (!hasHome || strings.EqualFold(near, name)):
			f.Addf("Did you mean %q?", near)
			// The field is unreadable once another slip has claimed it, and renaming both would hide one.
			if fits(p.Schema.At(parent.Child(near)), problem.BadValue) && p.Readable(parent.Child(near)) {
				f.FixSafeIf(isPlainSlip(p, name, near, free, problem.BadValue), "Rename to "+near, manifest.Rename(path, near))
			}
			p.MarkUnreadable(parent.Child(near))
		case hasHome && p.Wrote(home):
			f.Addf("It belongs %s, which already has one.", placeName(p, home.Parent()))
		case hasHome:
			f.Addf("It belongs %s.", placeName(p, home.Parent())).Fix("Move it there", manifest.Move(path, home))
			p.MarkUnreadable(home)
		case len(alike) == 1 || len(alike) == 2:
			f.Addf("Did you mean %s?", phrase.Or(phrase.Quoted(alike)))
			for _, field := range alike {
				p.MarkUnreadable(parent.Child(field))
			}
		case len(fields) > 0 && len(fields) <= 8:
			f.Addf("Its fields are %s.", phrase.And(fields))
		default:
			f.Addf("Remove it, or check its spelling and indentation.")
		}
		return true
	},
}

// sharingWords returns the fields that can hold the value and that end in the name, as claimName does in name,
// or that the name adds "Name" to.
func sharingWords(p *rule.Pass, parent rule.Path, name string, fields []string, value any) []string {
	if name == "" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(fields), func(field string) bool {
		shares := strings.HasSuffix(field, strings.ToUpper(name[:1])+name[1:]) || name == field+"Name"
		return !shares || !fits(p.Schema.At(parent.Child(field)), value)
	})
}

func owner(p *rule.Pass, path rule.Path) string {
	switch {
	case path == "":
		return "This " + p.Schema.Kind
	case specName(p, path) != "":
		return "The " + specName(p, path)
	case path.Last() == "spec" || path.Last() == "metadata" || path.Last() == "template":
		return string(path)
	}
	return path.Name()
}

func placeName(p *rule.Pass, path rule.Path) string {
	switch {
	case path == "":
		return "at the top level"
	case specName(p, path) != "":
		return "in the " + specName(p, path) + ", under " + string(path)
	}
	return "under " + string(path)
}

// specName tells a JobSet's three nested specs apart, each by a field that only it has.
func specName(p *rule.Pass, path rule.Path) string {
	switch node := p.Schema.At(path); {
	case path.Last() != "spec":
	case node.Field("containers") != nil:
		return "Pod spec"
	case node.Field("backoffLimit") != nil:
		return "Job spec"
	case path == "spec":
		return p.Schema.Kind + " spec"
	}
	return ""
}
