package job

import (
	"cmp"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/job/jobcontroller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

func adapt(p *rule.Pass, job *batchv1.Job) workload.Workload { return adaptAt("", p.Name, job) }

// adaptAt is for a Job of that name whose metadata and spec stand at a path.
func adaptAt(at rule.Path, name string, job *batchv1.Job) workload.Workload {
	spec := at.Child("spec")
	set := PodSet(&job.Spec, spec)
	set.Name, set.Path, set.MinCountPath = string(api.DefaultPodSetName), spec, at.Join(kueue.MinParallelismPath)
	if least, err := strconv.Atoi(job.Annotations[kueue.MinParallelismAnnotation]); err == nil && int32(least) > 0 {
		set.MinCount = new(int32(least))
	}
	set.Host = func() workload.Host {
		return workload.Host{Name: LongestHost(name, &job.Spec, jobcontroller.Indexed(&job.Spec)), Subdomain: job.Spec.Template.Spec.Subdomain}
	}
	manager, elsewhere := managerOf(&job.Spec)
	return workload.Workload{
		Meta: &job.ObjectMeta, MetaPath: at.Child("metadata"), Home: workload.OnJob, PodSets: []workload.PodSet{set},
		SuspendPath: spec + ".suspend", Suspended: ptr.Deref(job.Spec.Suspend, false),
		ManagedByPath: spec + ".managedBy", ManagedElsewhere: elsewhere && manager != "",
	}
}

// PodSet is the Pods of one Job whose spec stands at a path.
func PodSet(spec *batchv1.JobSpec, path rule.Path) workload.PodSet {
	sizes := []rule.Path{path + ".parallelism", path + ".completions"}
	return workload.PodSet{
		Template: &spec.Template, TemplatePath: path + ".template",
		Replicas: 1, ReplicaNoun: "Job", PerReplica: jobcontroller.Running(spec), SizePaths: sizes, CountPaths: sizes,
	}
}

// Indexes is how many Pod indexes an Indexed Job has. Where completions is missing, parallelism says what was meant.
func Indexes(spec *batchv1.JobSpec) int32 {
	return ptr.Deref(spec.Completions, ptr.Deref(spec.Parallelism, 1))
}

// LongestHost returns the longest host name among the Pods of a Job of that name.
func LongestHost(name string, spec *batchv1.JobSpec, indexed bool) string {
	if indexed {
		return jobcontroller.HostName(name, int64(max(0, Indexes(spec)-1)))
	}
	return cmp.Or(spec.Template.Spec.Hostname, name+"-"+rule.RandomSuffix)
}
