package now

import (
	"slices"

	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/usage"
)

// class is a priority class of either kind.
type class struct {
	name  string
	value int64
}

// identified returns the workload with its place in the queue: that of its Workload, or else the last of its priority.
func (a *asker) identified() *scheduler.Workload {
	w, meta := a.Route.Request(), a.Route.Workload.Meta
	if a.own != nil {
		w = a.request(a.Route, a.own)
		// A job that is pasted with another class would change its Workload's priority.
		if ref := a.Route.PriorityClass; ref == nil || ref.Target == nil || a.own.Spec.PriorityClassRef != nil && a.own.Spec.PriorityClassRef.Name == ref.Name {
			return w
		}
	} else {
		w.Namespace, w.Queued = a.pass.Namespace, meta.CreationTimestamp.Time
	}
	boosted := &api.Workload{ObjectMeta: metav1.ObjectMeta{Annotations: meta.Annotations}}
	w.Priority = a.priority() + usage.IdentityOf(boosted, a.options).Priority
	return w
}

func (a *asker) priority() int64 {
	if view, submitted := a.pass.View.(*api.Workload); submitted {
		return int64(ptr.Deref(view.Spec.Priority, 0))
	}
	ref := a.Route.PriorityClass
	if ref == nil {
		return a.defaultPriority()
	}
	if ref.Target != nil {
		return classOf(ref.Target).value
	}
	// An export without the classes still shows the values of those in use.
	for _, w := range a.all {
		if used := w.Spec.PriorityClassRef; used != nil && used.Name == ref.Name && string(used.Kind) == ref.Among.Kind {
			return int64(ptr.Deref(w.Spec.Priority, 0))
		}
	}
	a.addf("The input lacks %s %s, so its priority was taken as 0.", ref.Among.Kind, phrase.Value(ref.Name))
	return 0
}

// defaultPriority is for a job that names no class of the input's: a system class, or else the lowest global default.
func (a *asker) defaultPriority() int64 {
	for _, set := range a.Route.Sets {
		if name := set.Spec.PriorityClassName; name != "" {
			return route.SystemPriorities[name]
		}
	}
	var defaults []int64
	for _, o := range rule.Objects[schedulingv1.PriorityClass](a.pass.Input) {
		if o.View.(*schedulingv1.PriorityClass).GlobalDefault {
			defaults = append(defaults, classOf(o).value)
		}
	}
	if len(defaults) == 0 {
		return 0
	}
	return slices.Min(defaults)
}

func classOf(o *rule.Object) class {
	if view, ok := o.View.(*api.WorkloadPriorityClass); ok {
		return class{o.Name, int64(view.Value)}
	}
	return class{o.Name, int64(o.View.(*schedulingv1.PriorityClass).Value)}
}
