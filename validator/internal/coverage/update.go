package coverage

import (
	"fmt"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/need"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var updateWithoutOld = &rule.Rule{
	ID: "update-without-old", Stage: rule.Apply, Warning: true,
	Summary: "An object was to be checked as an update, but no old object matches it, so it was checked as new.",
	Advice:  `Give the old object, with the same kind, namespace and name, as it was applied or as "kubectl get -o yaml" prints it.`,
	Check: rule.OnWritten(func(p *rule.Pass) {
		if p.Input.Update == nil || p.Old != nil || !p.Checked() {
			return
		}
		if why := whyUnmatched(p); why != "" {
			p.Warnf(rule.NamePath, "%s %s was checked as new, not as an update, so a forbidden change would not show. %s",
				p.Schema.Kind, phrase.Value(p.Name), why)
			p.Needs(need.Old(p.Schema.Kind, rule.NamespacePath.Text(p.Text.Value), p.Name))
		}
	}),
}

// whyUnmatched returns "" for an object that is plainly new, beside others that are updates.
func whyUnmatched(p *rule.Pass) string {
	olds, kind := rule.Memo(p.Input, indexUnpaired), p.Schema.Kind
	namesake, sibling := olds.byKindAndName[[2]string{kind, p.Name}], olds.byKind[kind]
	switch other := olds.uncheckedByName[p.Name]; {
	case namesake != nil && namesake.Namespace != p.Namespace:
		return fmt.Sprintf("The old one is in namespace %s, and this one in %s. Give both the same namespace.",
			phrase.Value(namesake.Namespace), phrase.Value(p.Namespace))
	case other != nil:
		return fmt.Sprintf("The old object of that name has kind %s and apiVersion %s. Correct those.",
			phrase.Value(rule.KindPath.Text(other.Text.Value)), phrase.Value(other.APIVersion))
	case p.Input.Update.Paired > 0 && sibling == nil && !p.Input.Update.Unreadable:
		return ""
	case rule.NamePath.Text(p.Text.Value) == "":
		return "An object without a name is always created anew."
	case sibling != nil:
		return fmt.Sprintf("No old %s has this name. The old input has %s %s.", kind, kind, phrase.Value(sibling.Name))
	case olds.hasJob && len(p.Workloads()) == 0:
		return "" // The job's warning says it, and the queues beside it are only context.
	}
	return fmt.Sprintf("The old input has no %s. Add the one that this replaces.", kind)
}

// unpaired holds the old objects that nothing updates.
type unpaired struct {
	byKindAndName           map[[2]string]*rule.Object
	byKind, uncheckedByName map[string]*rule.Object
	// hasJob is set if the input has a job that is no update.
	hasJob bool
}

func indexUnpaired(in *rule.Input) unpaired {
	olds := unpaired{byKindAndName: map[[2]string]*rule.Object{}, byKind: map[string]*rule.Object{}, uncheckedByName: map[string]*rule.Object{}}
	isOld := map[*rule.Object]bool{}
	for _, o := range in.Update.Unpaired {
		isOld[o] = true
		if o.Checked() {
			olds.byKindAndName[[2]string{o.Schema.Kind, o.Name}], olds.byKind[o.Schema.Kind] = o, o
		} else if o.Kind == nil {
			olds.uncheckedByName[o.Name] = o
		}
	}
	olds.hasJob = in.Update.Paired == 0 && slices.ContainsFunc(in.All, func(o *rule.Object) bool { return o.Kind.Workloads != nil && !isOld[o] })
	return olds
}
