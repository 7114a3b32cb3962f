package now

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/usage"
)

// Presence is a job that has not finished, counted once although the input may have both it and its Workload.
type Presence struct {
	// Label is its kind and name.
	Label string
	// Reserved is set if it has its quota.
	Reserved bool
}

// PresenceOf returns nil for a job or Workload that has finished, or that the other of the two stands for.
// Once a job has its quota its Workload does, as Kueue has by then written the flavor into the job.
func PresenceOf(in *rule.Input, o *rule.Object) *Presence {
	inv := inventoryOf(in)
	w := inv.byName[nameOf(o)]
	if w == nil {
		own := inv.byOwner[nameOf(o)]
		if endOf(cmp.Or(o.Old, o)) != "" || len(own) > 0 && !slices.ContainsFunc(own, (*stored).pending) {
			return nil
		}
		return &Presence{Label: o.Kind.Kind + " " + phrase.Value(o.Name)}
	}
	hasJob := slices.ContainsFunc(w.OwnerReferences, func(owner metav1.OwnerReference) bool { return inv.jobs[name{owner.Kind, o.Namespace, owner.Name}] })
	if w.Object != o || w.progress() == finished || w.pending() && hasJob {
		return nil
	}
	return &Presence{Label: inv.label(usage.Identity{Name: o.Name, Namespace: o.Namespace}), Reserved: w.reserved()}
}
