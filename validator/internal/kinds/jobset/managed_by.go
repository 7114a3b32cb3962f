package jobset

import (
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const managedByPath rule.Path = "spec.managedBy"

var managedByInvalid = &rule.Rule{
	ID:      "managed-by-invalid",
	Stage:   rule.Apply,
	Summary: "managedBy is not a controller's name of the form domain/path.",
	Advice:  "Name the controller in full, such as kueue.x-k8s.io/multikueue, or leave the field out.",
	Explains: []string{
		"spec.managedBy: Invalid value: * must be a domain-prefixed path", "spec.managedBy: Too long",
		"spec.managedBy: Required value", "spec.managedBy: Invalid value: *",
	},
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		switch manager := js.Spec.ManagedBy; {
		case manager == nil:
		case len(validation.IsDomainPrefixedPath(nil, *manager)) > 0:
			p.Errorf(managedByPath, `managedBy is %s, but must be a lower-case domain, "/" and a path, such as "kueue.x-k8s.io/multikueue". `+
				`Leave it out for JobSet's own controller.`, phrase.Value(*manager)).
				Fix("Remove managedBy", manifest.Remove(managedByPath))
		case len(*manager) > longestName:
			p.Errorf(managedByPath, "managedBy has %d characters; the limit is %d.", len(*manager), longestName)
		}
	}),
}

var managedByImmutable = &rule.Rule{
	ID:       "managed-by-immutable",
	Stage:    rule.Apply,
	Summary:  "An update changes which controller manages the JobSet.",
	Advice:   "Keep managedBy as it was, or delete the JobSet and create it again.",
	Explains: []string{"spec.managedBy: Invalid value: * field is immutable"},
	Check: rule.OnUpdate(func(p *rule.Pass, old, js *jobsetapi.JobSet) {
		if !ptr.Equal(old.Spec.ManagedBy, js.Spec.ManagedBy) {
			was, _ := managedByPath.Get(p.Old.Value)
			p.Errorf(managedByPath, "managedBy cannot change (%s). Delete the JobSet and create it again.", phrase.Was(was)).
				See(p.Old, managedByPath, "before the update")
		}
	}),
}
