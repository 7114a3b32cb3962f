package now

import (
	"cmp"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/usage"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// mostDetailed is how many workloads of an input get a picture and help.
const mostDetailed = 50

// name identifies an object. Kinds of different groups do not own Workloads under one name in practice.
type name struct{ kind, namespace, name string }

func nameOf(o *rule.Object) name { return name{o.Kind.Kind, o.Namespace, o.Name} }

// stored is a Workload that the cluster holds.
type stored struct {
	*rule.Object
	*api.Workload
	// job is the object that it stands for, if the input has that.
	job *rule.Object
}

// inventory is the input's Workloads, each tied to its job.
type inventory struct {
	// busy is set if the input shows what is running.
	busy bool
	all  []*stored
	// byName is by a Workload's own name, and byOwner by that of each of its owners.
	byName  map[name]*stored
	byOwner map[name][]*stored
	// jobs holds the input's, the old ones too, and detailed the objects that get a picture and help.
	jobs, detailed map[name]bool
}

func inventoryOf(in *rule.Input) *inventory { return rule.Memo(in, takeInventory) }

func takeInventory(in *rule.Input) *inventory {
	inv := &inventory{byName: map[name]*stored{}, byOwner: map[name][]*stored{}, jobs: map[name]bool{}, detailed: map[name]bool{}}
	for _, d := range rule.IndexOf[api.Workload](in).Definitions {
		o := latest(d)
		if w := (&stored{Object: o, Workload: o.View.(*api.Workload)}); route.FromCluster(o) {
			inv.all, inv.byName[nameOf(o)] = append(inv.all, w), w
			for _, owner := range w.OwnerReferences {
				key := name{owner.Kind, o.Namespace, owner.Name}
				inv.byOwner[key] = append(inv.byOwner[key], w)
			}
		}
	}
	inv.busy = len(inv.all) > 0 || slices.ContainsFunc(rule.Objects[api.ClusterQueue](in), func(o *rule.Object) bool {
		status := &o.View.(*api.ClusterQueue).Status
		return len(status.FlavorsReservation)+len(status.FlavorsUsage) > 0
	})
	if inv.busy {
		inv.pairJobs(in)
	}
	return inv
}

// latest picks, of several exports of one object, that which was read last.
func latest(d *rule.Definitions) *rule.Object {
	version := func(o *rule.Object) int64 {
		n, _ := strconv.ParseInt(o.View.(metav1.Object).GetResourceVersion(), 10, 64)
		return n
	}
	return slices.MaxFunc(d.All, func(a, b *rule.Object) int { return cmp.Compare(version(a), version(b)) })
}

// pairJobs ties Workloads to their jobs, and chooses who gets details: the jobs that are not yet submitted, then those that wait.
func (inv *inventory) pairJobs(in *rule.Input) {
	var labelled, waiting, unlabelled []name
	for _, o := range in.All {
		if !o.IsJob() {
			continue
		}
		if inv.jobs[nameOf(o)] = true; o.Text.Source.Old() {
			continue
		}
		own := inv.byOwner[nameOf(o)]
		for _, w := range own {
			w.job = o
		}
		switch {
		case slices.ContainsFunc(own, (*stored).pending):
			waiting = append(waiting, nameOf(o))
		case len(own) > 0:
		case o.WrittenLabel(kueue.QueueLabel) != "":
			labelled = append(labelled, nameOf(o))
		default:
			unlabelled = append(unlabelled, nameOf(o))
		}
	}
	for _, d := range rule.IndexOf[api.Workload](in).Definitions {
		key := nameOf(d.All[0])
		if w := inv.byName[key]; w == nil {
			labelled = append(labelled, key)
		} else if w.job == nil && w.pending() && !w.Text.Source.Old() {
			waiting = append(waiting, key)
		}
	}
	ranked := slices.Concat(labelled, waiting, unlabelled)
	for _, key := range ranked[:min(len(ranked), mostDetailed)] {
		inv.detailed[key] = true
	}
}

// of returns the Workloads that stand for one of an object's workloads.
func (inv *inventory) of(o *rule.Object, r *route.Route) []*stored {
	key := nameOf(o)
	if r.Prebuilt {
		meta := r.Workload.Meta
		key = name{"Workload", o.Namespace, cmp.Or(meta.Annotations[kueue.PrebuiltWorkloadKey], meta.Labels[kueue.PrebuiltWorkloadKey])}
	}
	if w := inv.byName[key]; w != nil {
		return []*stored{w}
	}
	return inv.byOwner[key]
}

func (w *stored) is(condition string) bool {
	return meta.IsStatusConditionTrue(w.Status.Conditions, condition)
}

func (w *stored) condition(kind string) *metav1.Condition {
	return meta.FindStatusCondition(w.Status.Conditions, kind)
}

// pending reports whether the Workload has neither quota nor finished.
func (w *stored) pending() bool { return !w.is(api.WorkloadFinished) && !w.reserved() }

func (w *stored) reserved() bool {
	return w.is(api.WorkloadQuotaReserved) || w.Status.Admission != nil && w.condition(api.WorkloadQuotaReserved) == nil
}

// ref names a Workload for the report.
func (inv *inventory) ref(id usage.Identity, queue string) report.WorkloadRef {
	ref := report.WorkloadRef{Name: id.Name, Namespace: id.Namespace, ClusterQueue: queue, Priority: id.Priority, Object: -1}
	if w := inv.byName[name{"Workload", id.Namespace, id.Name}]; w != nil {
		if owner := metav1.GetControllerOfNoCopy(w.Workload); owner != nil {
			ref.Owner = owner.Name
		}
		if !w.Text.Source.Old() {
			ref.Object = w.Index
		}
	}
	return ref
}

// label names a Workload in a sentence, by its job if it has one.
func (inv *inventory) label(id usage.Identity) string {
	w := inv.byName[name{"Workload", id.Namespace, id.Name}]
	if w == nil {
		return "workloads that the input lacks"
	}
	if owner := metav1.GetControllerOfNoCopy(w.Workload); owner != nil {
		return phrase.Shorten(owner.Kind) + " " + phrase.Value(owner.Name)
	}
	return "Workload " + phrase.Value(id.Name)
}
