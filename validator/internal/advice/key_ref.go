package advice

import (
	"k8s.io/kubernetes/pkg/fieldpath"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// keyRef is a variable that takes its value from one of the Pod's own labels or annotations.
type keyRef struct {
	// field is metadata.labels or metadata.annotations.
	variable, field, key string
	path                 rule.Path
}

// eachKeyRef visits the variables that read a key which the Pod's own text does not give.
func (s pods) eachKeyRef(p *rule.Pass, visit func(keyRef)) {
	for path, c := range s.containers() {
		for i, env := range c.Env {
			if env.ValueFrom == nil || env.ValueFrom.FieldRef == nil {
				continue
			}
			field, key, ok := fieldpath.SplitMaybeSubscriptedPath(env.ValueFrom.FieldRef.FieldPath)
			if ok && !p.Wrote(s.path.Join(rule.Path(field)).Key(key)) {
				visit(keyRef{env.Name, field, key, path.Child("env").Index(i).Child("valueFrom", "fieldRef", "fieldPath")})
			}
		}
	}
}
