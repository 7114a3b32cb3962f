package route

import (
	"cmp"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// FromCluster reports whether a Workload is one that the cluster holds: kubectl printed it, or it has a status.
func FromCluster(o *rule.Object) bool {
	status := &o.View.(*api.Workload).Status
	return o.Stored || len(status.Conditions) > 0 || status.Admission != nil
}

// question is what an input asks about.
type question struct {
	// aboutJobs is set if it has a job, or a Workload that is yet to be submitted.
	aboutJobs bool
	// prebuilt holds the Workloads that its jobs bring with them, by namespace and name.
	prebuilt map[[2]string]bool
}

// IsUsage reports whether a Workload is in the input only to show what else the cluster holds. Whether it could be
// admitted is then no part of the verdict. In an input without a job, the Workloads themselves are what is asked about.
func IsUsage(in *rule.Input, o *rule.Object) bool {
	if !FromCluster(o) || o.Old != nil {
		return false
	}
	asked := rule.Memo(in, findQuestion)
	return asked.aboutJobs && !asked.prebuilt[[2]string{o.Namespace, o.Name}]
}

func findQuestion(in *rule.Input) question {
	asked := question{prebuilt: map[[2]string]bool{}}
	for _, o := range in.All {
		if !o.IsJob() || o.Text.Source.Old() {
			continue
		}
		asked.aboutJobs = true
		asked.prebuilt[[2]string{o.Namespace, cmp.Or(o.WrittenAnnotation(kueue.PrebuiltWorkloadKey), o.WrittenLabel(kueue.PrebuiltWorkloadKey))}] = true
	}
	for _, o := range rule.Objects[api.Workload](in) {
		asked.aboutJobs = asked.aboutJobs || !FromCluster(o) && !o.Text.Source.Old()
	}
	return asked
}
