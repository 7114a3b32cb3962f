package kueue

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const elasticPath = rule.AnnotationsPath + "[" + ElasticAnnotation + "]"

func (j *Job) elastic() bool {
	return j.Meta.Annotations[ElasticAnnotation] == "true" && j.config.Gate(gateElastic)
}

var elasticUnsupported = &rule.Rule{
	ID: "elastic-job-unsupported", Stage: rule.Apply, Releases: anyKueue,
	Summary: "The elastic-job annotation is on a JobSet, or on a Job with partial admission or a required or preferred topology.",
	Advice:  "Remove the annotation, or what it cannot be combined with.",
	Explains: []string{
		"elastic job is not supported for",
		"job-min-parallelism]: Invalid value: *: partial admission and elastic job cannot be used together",
		"topology is not supported with elastic jobs",
	},
	Check: rule.All(forPodSets(checkElasticTopology), forJob(func(p *rule.Pass, job *Job) {
		if !job.elastic() || !p.Input.Cluster.In(sinceV19) {
			return
		}
		if job.Kind == "JobSet" {
			newInV19(p, p.Errorf(elasticPath, "Kueue cannot resize a JobSet, so it refuses one with %s. Remove the annotation.", short(ElasticAnnotation))).
				AtKey().Fix("Remove the annotation", manifest.Remove(elasticPath))
		} else if _, partial := job.Meta.Annotations[MinParallelismAnnotation]; partial && checksMinParallelism(p, job) {
			newInV19(p, p.Errorf(MinParallelismPath, "An elastic Job cannot also be admitted in part. Remove %s or %s.", short(MinParallelismAnnotation), short(ElasticAnnotation))).
				AtKey().See(p.Object, elasticPath, "the Job is made elastic here").Fix("Remove "+short(MinParallelismAnnotation), manifest.Remove(MinParallelismPath))
		}
	})),
}

func checkElasticTopology(p *rule.Pass, job *Job, set *PodSet) {
	if key := set.level(); key != "" && job.Kind == "Job" && job.elastic() {
		underGate(gateElastic, p.Errorf(set.AnnotationPath(key), "An elastic Job cannot have %s. Use %s, or remove %s.",
			short(key), short(UnconstrainedTopologyAnnotation), short(ElasticAnnotation))).
			AtKey().See(p.Object, elasticPath, "the Job is made elastic here")
	}
}

var elasticImmutable = &rule.Rule{
	ID: "elastic-job-immutable", Stage: rule.Apply, Releases: anyKueue,
	Summary:  "An update turns the elastic-job annotation on or off.",
	Advice:   "Delete the job and create it again.",
	Explains: []string{"elastic-job]: Invalid value: *: field is immutable"},
	Check: forUpdate(func(p *rule.Pass, u update) {
		unsupported := u.updated.Kind == "JobSet" && p.Input.Cluster.In(sinceV19) && u.updated.elastic()
		if u.old.elastic() == u.updated.elastic() || unsupported {
			return
		}
		was, is := u.old.Meta.Annotations[ElasticAnnotation], u.updated.Meta.Annotations[ElasticAnnotation]
		offerUndo(underGate(gateElastic, p.Errorf(elasticPath, "%s after creation. Delete the %s and create it again.", cannotChange(ElasticAnnotation, was, is), u.updated.Kind)), was)
	}),
}
