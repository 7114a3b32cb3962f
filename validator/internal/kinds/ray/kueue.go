package ray

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// queued returns the object as a job if Kueue's webhook holds it to the rules for queued Ray objects, and else nil.
func queued(p *rule.Pass) *kueue.Job {
	if _, isRay := p.View.(object); !isRay || createdByRay(p) {
		return nil
	}
	if job := asJob(p); job.Watched() && (job.QueueName() != "" || job.Config.ManageJobsWithoutQueueName) {
		return job
	}
	return nil
}

// onQueuedCluster makes a Check for the queued objects that bring their own cluster.
func onQueuedCluster(check func(*rule.Pass, *kueue.Job, cluster)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		if job := queued(p); job != nil && p.View.(object).cluster().clusterSpec != nil {
			check(p, job, p.View.(object).cluster())
		}
	}
}

var startParamsMissing = &rule.Rule{
	ID: "ray-start-params-missing", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "A group of a queued Ray object has no rayStartParams, which Kueue's webhook then writes as null.",
	Advice:   "Add rayStartParams: {} to the head and to each worker group.",
	Explains: []string{`rayStartParams: Invalid value: "null": * in body must be of type object`},
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		if _, isRay := p.View.(object); !isRay || problem.Path.Last() != "rayStartParams" || problem.Type != field.ErrorTypeTypeInvalid || p.Wrote(problem.Path) {
			return false
		}
		p.Errorf(problem.Path, "This group has no rayStartParams. When Kueue's webhook changes the %s, it writes them as null, which the API server refuses. "+
			"Add rayStartParams: {}.", p.Kind.Kind).SafeFix("Add rayStartParams: {}", manifest.Set(problem.Path, map[string]any{}))
		return true
	},
}

var clusterSource = &rule.Rule{
	ID: "ray-job-cluster-source", Stage: rule.Apply,
	Summary: "A RayJob has no cluster, or is queued or suspended although it runs on a cluster that exists.",
	Advice:  "Give a queued RayJob a rayClusterSpec and no clusterSelector. To use a cluster that exists, queue that RayCluster and not the RayJob.",
	Explains: []string{
		"a kueue managed job should not use an existing cluster", "rayClusterSpec is required for Kueue-managed jobs",
		"one of RayClusterSpec or ClusterSelector must be set", "the ClusterSelector mode doesn't support the suspend operation",
		"cluster name in ClusterSelector should not be empty",
	},
	Check: rule.For(checkClusterSource),
}

func checkClusterSource(p *rule.Pass, job *rayJob) {
	const nameKey = "ray.io/cluster"
	inQueue, later := queued(p) != nil, operator.InController(p)
	switch own := job.Spec.Cluster != nil; {
	case inQueue && own && job.selects():
		p.Errorf(selectorPath, "Kueue refuses a queued RayJob that has both rayClusterSpec and clusterSelector. Remove clusterSelector, "+
			"so that it gets its own cluster.").
			AtKey().Fix("Remove clusterSelector", manifest.Remove(selectorPath))
	case !inQueue && operator.Elsewhere(job.manager(), controller):
	case !own && !job.selects():
		if inQueue {
			later = p
		}
		later.Errorf(jobClusterPath, "This RayJob has no cluster to run on. Add a rayClusterSpec.").DependsOn(selectorPath)
	case !job.selects():
	case job.Spec.Suspend && !p.Wrote(suspendPath):
		f := later.Errorf(selectorPath, "Kueue suspends this RayJob, but never admits one that has a clusterSelector, and KubeRay refuses to suspend it. "+
			"Take the RayJob out of the queue, or give it a rayClusterSpec in place of the selector.").AtKey()
		if p.Wrote(kueue.QueuePath) {
			f.See(p.Object, kueue.QueuePath, "it is queued here").Fix("Remove the queue label", manifest.Remove(kueue.QueuePath))
		}
	case job.Spec.Suspend:
		later.Errorf(suspendPath, "KubeRay cannot suspend a RayJob that has a clusterSelector. Remove suspend.").Fix("Remove suspend", manifest.Remove(suspendPath))
	case job.Spec.ClusterSelector[nameKey] == "":
		later.Errorf(selectorPath, "clusterSelector must name the RayCluster under the key %s.", nameKey).AtKey().DependsOn(selectorPath)
	}
}

var clusterKept = &rule.Rule{
	ID: "ray-job-keeps-cluster", Stage: rule.Apply,
	Summary: "A RayJob that is queued, is suspended or has a time to live does not shut its cluster down when it finishes.",
	Advice:  "Set shutdownAfterJobFinishes: true.",
	Explains: []string{
		"a kueue managed job should delete the cluster after finishing",
		"a RayJob with shutdownAfterJobFinishes set to false is not allowed to be suspended",
		"a RayJob with shutdownAfterJobFinishes set to false cannot have TTLSecondsAfterFinished",
	},
	Check: rule.For(func(p *rule.Pass, job *rayJob) {
		var f *rule.Finding
		switch later := operator.InController(p); {
		case job.Spec.ShutdownAfterJobFinishes:
			return
		case queued(p) != nil && job.Spec.Cluster != nil && !job.selects():
			f = p.Errorf(shutdownPath, "Kueue refuses a queued RayJob whose cluster would outlive it, as its quota is freed when it finishes.")
		case operator.Elsewhere(job.manager(), controller):
			return
		case job.Spec.Suspend && job.Spec.Cluster != nil && !job.selects():
			f = later.Errorf(shutdownPath, "KubeRay refuses to suspend a RayJob that keeps its cluster.").See(p.Object, suspendPath, "it is suspended here")
		case job.Spec.TTLSecondsAfterFinished > 0:
			f = later.Errorf(ttlPath, "KubeRay refuses ttlSecondsAfterFinished on a RayJob that keeps its cluster.").DependsOn(shutdownPath)
		default:
			return
		}
		if strategy := job.Spec.DeletionStrategy; strategy != nil && len(strategy.Rules) > 0 {
			f.Addf("Set shutdownAfterJobFinishes: true, and remove deletionStrategy: KubeRay does not take deletionRules beside it.").
				Fix("Replace the rules by shutdownAfterJobFinishes", manifest.Set(shutdownPath, true), manifest.Remove(deletionPath))
		} else {
			f.Addf("Set shutdownAfterJobFinishes: true.").Fix("Shut the cluster down", manifest.Set(shutdownPath, true))
		}
	}),
}

var autoscalingNotElastic = &rule.Rule{
	ID: "ray-autoscaling-not-elastic", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "A queued Ray object uses the autoscaler without being an elastic job, or an update takes an elastic RayCluster's scheduling gates away.",
	Advice:  `Add the annotation kueue.x-k8s.io/elastic-job: "true", or turn autoscaling off.`,
	Explains: []string{
		"a kueue managed job should only use autoscaling when workload slicing is enabled", "a kueue-managed RayCluster can use autoscaling only as an elastic job",
		"an elastic job must have the ElasticJobSchedulingGate", "in-tree autoscaling is not supported for a MultiKueue-managed elastic RayCluster",
	},
	Check: onQueuedCluster(func(p *rule.Pass, job *kueue.Job, c cluster) {
		_, isCluster := p.View.(*rayCluster)
		annotation, off := job.AnnotationPath(kueue.ElasticAnnotation), manifest.Remove(c.autoscalingPath())
		switch {
		case !c.Autoscaling:
		case !job.Config.Gate(kueue.GateElastic):
			p.Errorf(c.autoscalingPath(), "Kueue lets a %s autoscale only as an elastic job, and its %s gate is off. Turn autoscaling off, "+
				"or ask its admin for the gate.",
				job.Kind, kueue.GateElastic).Offer(release.SwitchGate(kueue.GateElastic, true)).Fix("Turn autoscaling off", off)
		case !job.Elastic():
			p.Errorf(c.autoscalingPath(), `Kueue lets a %s autoscale only as an elastic job. Add the annotation %s: "true", or turn autoscaling off.`,
				job.Kind, kueue.ElasticAnnotation).DependsOn(annotation).
				FixOnCreate(false, "Make it an elastic job", manifest.Set(annotation, "true")).Fix("Turn autoscaling off", off)
		case isCluster && c.ManagedBy != nil && *c.ManagedBy == api.MultiKueueControllerName && p.Input.Cluster.In(kueue.SinceV19):
			p.Errorf(c.autoscalingPath(), "Kueue does not let a RayCluster autoscale in another cluster, through MultiKueue. Turn autoscaling off.").
				Fix("Turn autoscaling off", off)
		}
		if isCluster && job.Elastic() && p.Old != nil {
			checkElasticGates(p, c)
		}
	}),
}

// checkElasticGates finds the gates that Kueue added on creation, and that an update loses when it replaces a list.
func checkElasticGates(p *rule.Pass, c cluster) {
	for _, m := range c.members() {
		gates, path := m.Template.Spec.SchedulingGates, m.path.Join("template.spec.schedulingGates")
		if !slices.Contains(gates, corev1.PodSchedulingGate{Name: api.ElasticJobSchedulingGate}) {
			p.Errorf(path, "After this update, %s would lack the scheduling gate %s, which Kueue adds only on creation. Write the gate in the file.",
				m.name, api.ElasticJobSchedulingGate).
				SafeFix("Add the gate", manifest.Set(path.Index(len(gates)), map[string]any{"name": api.ElasticJobSchedulingGate}))
		}
	}
}

var groupsRefused = &rule.Rule{
	ID: "ray-groups-refused", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  `A queued Ray object has a worker group named "head", or more groups than a Workload can hold.`,
	Advice:   "Rename the group, or merge groups that share a template.",
	Explains: []string{`"head" is reserved for the head group`, "workerGroupSpecs: Too many"},
	Check: onQueuedCluster(func(p *rule.Pass, job *kueue.Job, c cluster) {
		if most := route.MostPodSets(p.Input) - 1; len(c.Workers) > most {
			p.Errorf(c.workersPath().Index(most).Child("groupName"), "This %s has %s, and %s takes at most %d beside the head. Merge or remove %s.",
				job.Kind, phrase.Count(len(c.Workers), "worker group"), p.Input.Cluster.Of(release.Kueue), most, phrase.Count(len(c.Workers)-most, "group"))
		}
		for i := range c.Workers {
			if c.Workers[i].Name == headName {
				p.Errorf(c.workersPath().Index(i).Child("groupName"), "Kueue keeps the name %q for the head's pod set. Rename this worker group.", headName)
			}
		}
	}),
}

var replicasMiscounted = &rule.Rule{
	ID: "ray-replicas-miscounted", Stage: rule.Apply, Warning: true,
	Summary: "A worker group's replicas are outside its minimum and maximum, so KubeRay creates another number than Kueue counts.",
	Advice:  "Set replicas to a number from minReplicas to maxReplicas.",
	Check: func(p *rule.Pass) {
		view, isRay := p.View.(object)
		if !isRay || createdByRay(p) || view.cluster().clusterSpec == nil {
			return
		}
		c, inQueue := view.cluster(), queued(p) != nil
		for i := range c.Workers {
			workers, at := &c.Workers[i], c.workersPath().Index(i)
			counted, created := workers.counted(), workers.created()
			// Outside a queue, a minimum is an ordinary way to say how many.
			if counted == created || workers.Suspend || workers.MinReplicas > workers.most() || !inQueue && created > counted || counted < 0 {
				continue
			}
			bound := "maxReplicas"
			if created > counted {
				bound = "minReplicas"
			}
			f := p.Warnf(at.Child(bound), "KubeRay creates %s for %s because of %s, though replicas is %d.", phrase.Count(created, "replica"), workers.title(),
				bound, counted).
				DependsOn(at.Child("replicas"), at.Child("minReplicas"), at.Child("maxReplicas"))
			if inQueue {
				f.Addf("Kueue reads only replicas, so it reserves quota for %d.", counted)
			}
			f.Addf("Make the two agree.").Fix("Set replicas to "+phrase.Value(created), manifest.Set(at.Child("replicas"), int64(created)))
		}
	},
}
