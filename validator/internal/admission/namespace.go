package admission

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var namespaceComesLater = &rule.Rule{
	ID:       "namespace-comes-later",
	Stage:    rule.Apply,
	Warning:  true,
	Summary:  "A file creates a Namespace after an object that belongs in it.",
	Advice:   "Move the Namespace to the top of the file, or create it first.",
	Explains: []string{`error when creating *: namespaces "*" not found`},
	Check: rule.OnCreate(func(p *rule.Pass, _ *corev1.Namespace) {
		if p.Stored || p.Parent != nil || p.Name == corev1.NamespaceDefault || strings.HasPrefix(p.Name, "kube-") {
			return
		}
		first := rule.Memo(p.Input, firstObjectsOf)[fileNamespace{p.Text.Source, p.Name}]
		exists := func(o *rule.Object) bool { return o.Stored || o.Text.Source != p.Text.Source || o.Index < p.Index }
		definitions := rule.IndexOf[corev1.Namespace](p.Input).Find("", p.Name)
		if first == nil || first.Index > p.Index || first.Stored || first.Old != nil || definitions == nil || slices.ContainsFunc(definitions.All, exists) {
			return
		}
		p.Warnf(rule.NamePath, "%s %s comes before its Namespace in this file, so it is refused unless Namespace %q exists already. Move the Namespace up.",
			kindOf(first), phrase.Value(first.Name), p.Name)
	}),
}

// firstObjects holds each file's first object in each namespace.
type firstObjects map[fileNamespace]*rule.Object

func firstObjectsOf(in *rule.Input) firstObjects {
	first := firstObjects{}
	for _, o := range slices.Concat(in.All, in.Others) {
		if key := (fileNamespace{o.Text.Source, o.Namespace}); first[key] == nil || o.Index < first[key].Index {
			first[key] = o
		}
	}
	return first
}
