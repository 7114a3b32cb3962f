package queuerules

import (
	schedulingv1 "k8s.io/api/scheduling/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var priorityClassMissing = &rule.Rule{
	ID: "priority-class-missing", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "A queued job names a priority class that does not exist, so Kueue makes no Workload for it.",
	Advice:   "Correct the name, or create the class.",
	Explains: []string{"WorkloadPriorityClass.kueue.x-k8s.io * not found", "PriorityClass.scheduling.k8s.io * not found"},
	Check:    onQueued(checkPriorityClass),
}

func checkPriorityClass(s subject) {
	ref := s.PriorityClass
	if ref == nil || !unresolved(ref) {
		return
	}
	f := s.reportReference(ref, "Kueue makes no Workload and "+s.staysHeld("this"))
	switch ofPods := ref.Among.Kind == "PriorityClass"; {
	case !ofPods && rule.Exists[schedulingv1.PriorityClass](s.Input, "", ref.Name):
		f.Addf("The PriorityClass of that name is another kind, which a Pod's priorityClassName refers to.")
	case ofPods && rule.Exists[api.WorkloadPriorityClass](s.Input, "", ref.Name):
		f.Addf("The WorkloadPriorityClass of that name is another kind, which the label %s refers to.", kueue.PriorityClassLabel)
	}
}
