package jobset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/job"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

func adapt(p *rule.Pass, js *jobsetapi.JobSet) workload.Workload {
	manager, elsewhere := managerOf(js)
	w := workload.Workload{
		Meta: &js.ObjectMeta, MetaPath: "metadata", Home: workload.OnJobSet,
		SuspendPath: suspendPath, Suspended: ptr.Deref(js.Spec.Suspend, false),
		ManagedByPath: managedByPath, ManagedElsewhere: elsewhere && manager != "",
		PodSetsPath: replicatedJobsPath, PodSetNoun: "replicated job", PodSets: make([]workload.PodSet, len(js.Spec.ReplicatedJobs)),
		ClaimsPath: claimPoliciesPath, Service: subdomainOf(js),
	}
	for i := range w.PodSets {
		w.PodSets[i] = podSet(p.Name, js, i)
	}
	for path, template := range controller.ClaimTemplates(js) {
		w.Claims = append(w.Claims, workload.Claim{Template: template, Path: path, Name: controller.ClaimName(js, template)})
	}
	if js.Spec.Coordinator != nil {
		w.Coordinator = controller.Coordinator(js)
	}
	return w
}

func podSet(name string, js *jobsetapi.JobSet, index int) workload.PodSet {
	replicated, path := &js.Spec.ReplicatedJobs[index], jobPath(index)
	set := job.PodSet(&replicated.Template.Spec, path+".template.spec")
	set.Name, set.Path, set.Replicas = strings.ToLower(replicated.Name), path, replicated.Replicas
	set.CountPaths = append(slices.Clip(set.CountPaths), path+".replicas")
	set.Wrapper = &workload.Wrapper{
		Meta: &replicated.Template.ObjectMeta, MetaPath: path + ".template.metadata", Home: workload.OnJobTemplate, Name: "the Job template",
	}
	set.Exclusive, set.After = exclusiveOf(js, set.Wrapper), controller.WaitsFor(js, index)
	set.Names = func() workload.Names { return controller.Names(js, replicated) }
	set.Host = func() workload.Host {
		host := workload.Host{
			Subdomain: cmp.Or(subdomainOf(js), replicated.Template.Spec.Template.Spec.Subdomain), Paths: []rule.Path{"spec.network", path.Child("name")},
		}
		if replicated.Replicas > 0 {
			last := fmt.Sprintf("%s-%s-%d", name, replicated.Name, replicated.Replicas-1)
			host.Name = job.LongestHost(last, &replicated.Template.Spec, numbersPods(replicated))
		}
		return host
	}
	return set
}

func exclusiveOf(js *jobsetapi.JobSet, template *workload.Wrapper) *workload.Exclusive {
	level := cmp.Or(template.Meta.Annotations[jobsetapi.ExclusiveKey], js.Annotations[jobsetapi.ExclusiveKey])
	if level == "" {
		return nil
	}
	bySelector := metav1.HasAnnotation(*template.Meta, jobsetapi.NodeSelectorStrategyKey) || metav1.HasAnnotation(js.ObjectMeta, jobsetapi.NodeSelectorStrategyKey)
	return &workload.Exclusive{Level: level, ByLeader: !bySelector, Paths: []rule.Path{rule.AnnotationsPath, template.MetaPath.Child("annotations")}}
}

// numbersPods reports whether the Jobs are Indexed, which is JobSet's default.
func numbersPods(replicated *jobsetapi.ReplicatedJob) bool {
	return ptr.Deref(replicated.Template.Spec.CompletionMode, batchv1.IndexedCompletion) == batchv1.IndexedCompletion
}

// subdomainOf returns the name of the JobSet's headless Service, or "" if it has none.
func subdomainOf(js *jobsetapi.JobSet) string {
	if !controller.HasHostNames(js) {
		return ""
	}
	return controller.Subdomain(js)
}
