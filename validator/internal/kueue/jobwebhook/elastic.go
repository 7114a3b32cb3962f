package jobwebhook

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

var elasticUnsupported = &rule.Rule{
	ID: "elastic-job-unsupported", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "The elastic-job annotation is on a JobSet, or on a Job with partial admission or a required or preferred topology.",
	Advice:  "Remove the annotation, or what it cannot be combined with.",
	Explains: []string{
		"elastic job is not supported for",
		"job-min-parallelism]: Invalid value: *: partial admission and elastic job cannot be used together",
		"topology is not supported with elastic jobs",
	},
	Check: rule.All(forPodSets(checkElasticTopology), ForJob(func(p *rule.Pass, job *kueue.Job) {
		if !job.Elastic() || !p.Input.Cluster.In(kueue.SinceV18) {
			return
		}
		elasticPath := job.AnnotationPath(kueue.ElasticAnnotation)
		if !p.Kind.Elastic {
			kueue.NewInV18(p, p.Errorf(elasticPath, "Kueue cannot resize a %s, so it refuses one with %s. Remove the annotation.",
				job.Kind, kueue.Short(kueue.ElasticAnnotation))).
				AtKey().Fix("Remove the annotation", manifest.Remove(elasticPath))
		} else if _, partial := job.Meta.Annotations[kueue.MinParallelismAnnotation]; partial && ChecksMinParallelism(p, job) {
			kueue.NewInV18(p, p.Errorf(kueue.MinParallelismPath, "An elastic Job cannot also be admitted in part. Remove %s or %s.",
				kueue.Short(kueue.MinParallelismAnnotation), kueue.Short(kueue.ElasticAnnotation))).
				AtKey().See(p.Object, elasticPath, "the Job is made elastic here").
				Fix("Remove "+kueue.Short(kueue.MinParallelismAnnotation), manifest.Remove(kueue.MinParallelismPath))
		}
	})),
}

func checkElasticTopology(p *rule.Pass, job *kueue.Job, set *workload.PodSet) {
	if key := levelKey(set); key != "" && job.Home == workload.OnJob && job.Elastic() {
		kueue.UnderGate(kueue.GateElastic, p.Errorf(set.AnnotationPath(key), "An elastic %s cannot have %s. Use %s, or remove %s.",
			job.Kind, kueue.Short(key), kueue.Short(kueue.UnconstrainedTopologyAnnotation), kueue.Short(kueue.ElasticAnnotation))).
			AtKey().See(p.Object, job.AnnotationPath(kueue.ElasticAnnotation), "the %s is made elastic here", job.Kind)
	}
}

var elasticImmutable = &rule.Rule{
	ID: "elastic-job-immutable", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "An update turns the elastic-job annotation on or off.",
	Advice:   "Delete the job and create it again.",
	Explains: []string{"elastic-job]: Invalid value: *: field is immutable"},
	Check: ForUpdate(func(p *rule.Pass, u Update) {
		unsupported := !p.Kind.Elastic && p.Input.Cluster.In(kueue.SinceV18) && u.Updated.Elastic()
		if u.Old.Elastic() == u.Updated.Elastic() || unsupported || p.Kind.Serving {
			return
		}
		was, is := u.Old.Meta.Annotations[kueue.ElasticAnnotation], u.Updated.Meta.Annotations[kueue.ElasticAnnotation]
		OfferUndo(kueue.UnderGate(kueue.GateElastic, p.Errorf(u.Updated.AnnotationPath(kueue.ElasticAnnotation),
			"%s after creation. Delete the %s and create it again.", CannotChange(kueue.ElasticAnnotation, was, is), u.Updated.Kind)), was)
	}),
}

// ChecksMinParallelism reports whether Kueue looks at the annotation: on a kind with partial admission, when it is new or has changed.
func ChecksMinParallelism(p *rule.Pass, job *kueue.Job) bool {
	if len(job.PodSets) == 0 || job.PodSets[0].MinCountPath == "" {
		return false
	}
	old := job.Before(p)
	return old == nil || old.Meta.Annotations[kueue.MinParallelismAnnotation] != job.Meta.Annotations[kueue.MinParallelismAnnotation]
}
