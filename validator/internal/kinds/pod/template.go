package pod

import (
	"cmp"
	"math"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue/jobwebhook"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// FromTemplate returns what Kueue's Pod integration admits of the Pods that a controller makes from a pod set's template:
// each Pod by itself, or all as one group if the template names one.
func FromTemplate(p *rule.Pass, set workload.PodSet, count int64, countPath rule.Path) workload.Workload {
	meta := jobwebhook.WithDefaultQueue(p, &set.Template.ObjectMeta)
	meta.OwnerReferences = p.View.(metav1.Object).GetOwnerReferences()
	set.Name, set.Replicas, set.PerReplica, set.SizePaths, set.CountPaths, set.After = string(api.DefaultPodSetName), 1, 1, nil, nil, nil
	w := workload.Workload{Meta: meta, MetaPath: set.TemplatePath.Child("metadata"), Home: workload.OnPod, Framework: frameworkOf(meta)}
	if total := kueue.PodGroupCount(meta); total > 0 {
		set.PerReplica, set.CountPaths = int32(min(count, int64(total), math.MaxInt32)), []rule.Path{countPath}
	} else {
		w.Copies = &workload.Copies{Count: count, Path: countPath, Noun: "Pod"}
	}
	w.PodSets = []workload.PodSet{set}
	return w
}

// frameworkOf returns the integration that has Kueue handle a Pod: its parent's, which turns the Pod integration on, or else that itself.
func frameworkOf(meta *metav1.ObjectMeta) string {
	return cmp.Or(meta.Annotations[kueue.SuspendingParentAnnotation], kueue.PodFramework)
}
