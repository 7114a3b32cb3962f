package trainjob

import (
	"fmt"
	"slices"

	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/need"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var runtimeInvalid = &rule.Rule{
	ID: "train-runtime-invalid", Stage: rule.Apply,
	Summary:  "A runtime's trainer or initializer job has more than one replica, or lacks the container that Trainer looks for by name.",
	Advice:   "Keep replicas at 1, and name the container node, dataset-initializer or model-initializer.",
	Explains: []string{"replicas: Invalid value: *: always must be 1", "must contain the required container for the ancestor"},
	Check: func(p *rule.Pass) {
		runtime := viewOfRuntime(p.Object)
		if runtime == nil {
			return
		}
		if !rule.Memo(p.Input, namedRuntimes)[p.Name] {
			p.NotCheckedf(templatePath, "A runtime's JobSet template is checked with each TrainJob that names it, and the input has none for %s.", phrase.Value(p.Name))
		}
		// Trainer does not look at an update of a TrainingRuntime.
		if p.Old != nil && p.Kind.Kind == ownKind {
			return
		}
		for i := range runtime.Spec.Template.Spec.ReplicatedJobs {
			job, path := &runtime.Spec.Template.Spec.ReplicatedJobs[i], runtimeJobsPath.Index(i)
			step, containers := stepOf(job), podSpecOf(job).Containers
			name := containerFor(step)
			if name == "" {
				continue
			}
			if job.Replicas != 1 {
				p.Errorf(path.Child("replicas"), "The job of the %s step has replicas: %d, but must have 1. A TrainJob's numNodes says how many Pods train.", step,
					job.Replicas).
					Fix("Set replicas to 1", manifest.Set(path.Child("replicas"), int64(1)))
			}
			if indexOfContainer(containers, name) < 0 {
				at := path.Join("template.spec.template.spec.containers")
				f := p.Errorf(at.Index(0).Child("name"), "The job of the %s step needs a container named %q, which gets a TrainJob's settings. Give one that name.",
					step, name)
				for k := range containers {
					f.DependsOn(at.Index(k).Child("name"))
				}
				if len(containers) == 1 {
					f.Fix(fmt.Sprintf("Rename to %q", name), manifest.Set(f.Path, name))
				}
			}
		}
	},
}

type runtimeNames map[string]bool

func namedRuntimes(in *rule.Input) runtimeNames {
	names := runtimeNames{}
	for _, job := range rule.Objects[trainJob](in) {
		names[runtimeNamePath.Text(job.Text.Whole())] = true
	}
	return names
}

var runtimeMissing = &rule.Rule{
	ID: "train-runtime-missing", Stage: rule.Apply,
	Summary: "The runtime that a TrainJob names does not exist when the TrainJob is applied.",
	Advice:  "Correct the name, say kind: TrainingRuntime for one in the namespace, or apply the runtime first.",
	Explains: []string{
		"specified clusterTrainingRuntime must be created before the TrainJob is created", "specified trainingRuntime must be created before the TrainJob is created",
		"denied the request: runtime '*' not found", "unsupported runtime: ",
	},
	Check: rule.For(func(p *rule.Pass, job *trainJob) {
		ref, severity := job.Spec.RuntimeRef, report.Warning
		if p.Input.Complete && !p.Input.Partial {
			severity = report.Error
		}
		switch b := buildOf(p); {
		case b != nil && b.runtime.ComesAfter(p.Object):
			p.Reportf(severity, runtimeNamePath, "%s %s comes later in this file, and Trainer refuses a TrainJob whose runtime does not exist yet. "+
				"Put the runtime first.",
				ref.Kind, phrase.Value(ref.Name)).See(b.runtime, rule.NamePath, "the runtime")
		case b != nil:
		case !p.Readable(runtimeRefPath) || ref.Name == "":
			p.NotCheckedf(runtimeRefPath, "The JobSet of this TrainJob is not checked until its runtimeRef can be read.")
		case ref.APIGroup != group:
			p.Errorf(runtimeRefPath.Child("apiGroup"), "Trainer has no runtimes in the API group %s. Leave apiGroup out.", phrase.Value(ref.APIGroup)).
				FixOnCreate(false, "Remove apiGroup", manifest.Remove(runtimeRefPath.Child("apiGroup")))
		case ref.Kind != ownKind && ref.Kind != clusterKind:
			p.Errorf(runtimeRefPath.Child("kind"), "Trainer has no kind of runtime named %s.", phrase.Value(ref.Kind)).Suggest(ref.Kind, []string{clusterKind, ownKind})
		default:
			reportAbsent(p, job, severity)
		}
	}),
}

// reportAbsent warns only where the input suggests a slip: most TrainJobs name a runtime that an admin has installed.
func reportAbsent(p *rule.Pass, job *trainJob, severity report.Severity) {
	ref := job.Spec.RuntimeRef
	own, shared := rule.IndexOf[trainingRuntime](p.Input), rule.IndexOf[clusterTrainingRuntime](p.Input)
	namespace, names, otherKind, other := "", shared.Names[""], ownKind, own.Find(p.Namespace, ref.Name)
	if ref.Kind == ownKind {
		namespace, names, otherKind, other = p.Namespace, own.Names[p.Namespace], clusterKind, shared.Find("", ref.Name)
	}
	absent := func() *rule.Finding {
		return p.Reportf(severity, runtimeNamePath, "%s %s is not in the input, and Trainer refuses a TrainJob whose runtime does not exist.", ref.Kind,
			phrase.Value(ref.Name))
	}
	switch near, isNear := phrase.Nearest(ref.Name, names); {
	case other != nil:
		absent().Addf("The %s of that name is another kind: say kind: %[1]s.", otherKind).See(other.All[0], rule.KindPath, "the %s", otherKind).
			FixOnCreate(false, "Set kind to "+otherKind, manifest.Set(runtimeRefPath.Child("kind"), otherKind))
	case ref.Kind == ownKind && len(own.Namespaces[ref.Name]) > 0:
		absent().Addf("The one of that name is in the namespace %s, and this TrainJob is in %s.", phrase.Value(own.Namespaces[ref.Name][0]),
			phrase.Value(p.Namespace)).
			DependsOn(rule.NamespacePath)
	case isNear:
		absent().Addf("Did you mean %q?", near).FixOnCreate(false, fmt.Sprintf("Change to %q", near), manifest.Set(runtimeNamePath, near))
	case severity == report.Error:
		absent().Addf("Correct the name, or ask the cluster's admin for the runtime.")
	}
	if severity == report.Error {
		return
	}
	p.Needs(need.Object(ref.Kind, namespace, ref.Name))
	p.NotCheckedf(runtimeNamePath, "The Jobs and Pods of this TrainJob come from %s %s, which is not in the input, so they were not checked.", ref.Kind,
		phrase.Value(ref.Name))
	last := fmt.Sprintf("-%s-0-%d-%s", nodeName, max(0, ptr.Deref(job.trainer().NumNodes, 1)-1), rule.RandomSuffix)
	if over := len(p.Name) + len(last) - validation.DNS1035LabelMaxLength; over > 0 {
		operator.InController(p.As(operator.NameRefused)).Warnf(rule.NamePath,
			"With the usual runtimes, the Pods' names would be %d characters too long, and Trainer could not create the JobSet. Shorten the name.", over)
	}
}

// withRuntime makes a Check for the TrainJobs whose runtime is in the input.
func withRuntime(checks ...func(*rule.Pass, *build)) func(*rule.Pass) {
	return rule.For(func(p *rule.Pass, _ *trainJob) {
		if b := buildOf(p); b != nil {
			for _, check := range checks {
				check(p, b)
			}
		}
	})
}

// title names the runtime in a message.
func (b *build) title() string { return b.runtime.Kind.Kind + " " + phrase.Value(b.runtime.Name) }

// seeJobs points at the runtime's replicated jobs, and drops the finding if their names or steps are not known.
func (b *build) seeJobs(f *rule.Finding) *rule.Finding {
	for i := range b.Spec.ReplicatedJobs {
		job := runtimeJobsPath.Index(i)
		f.Dropped = f.Dropped || !b.runtime.Readable(job.Child("name"), job.Join("template.metadata.labels").Key(stepLabel))
	}
	return f.See(b.runtime, runtimeJobsPath, "the runtime's jobs")
}

var runtimeMismatch = &rule.Rule{
	ID: "train-runtime-mismatch", Stage: rule.Apply,
	Summary: "A TrainJob needs something that its runtime lacks, such as an initializer job, so Trainer cannot put the two together.",
	Advice:  "Choose a runtime that has it, or remove what the TrainJob asks for.",
	Explains: []string{
		"job when trainJob is configured with input", "must have container with name - * in the * job",
		"must have 1 when MPI trainingRuntime with enabled runLauncherAsNode", "InitContainer 'flux-installer' is reserved",
		"MPI implementation for * doesn't supported", "Volcano queue name must not be empty", "templateSpec.priorityClassName: Invalid value: * doesn't exist",
	},
	Check: withRuntime(checkInitializers, checkPolicy, checkPodGroup),
}

func checkInitializers(p *rule.Pass, b *build) {
	for _, step := range []string{datasetStep, modelStep} {
		settings, path := b.job.initializerFor(step)
		if i := b.indexOfJob(step); settings != nil && (i < 0 || !hasContainer(podSpecOf(&b.Spec.ReplicatedJobs[i]), step)) {
			b.seeJobs(p.Errorf(path, "%s has no job and container named %s to fetch this. Choose a runtime that has them, or remove %s.", b.title(), step, path.Last())).
				AtKey().FixOnCreate(false, "Remove "+path.Last(), manifest.Remove(path))
		}
	}
}

func checkPolicy(p *rule.Pass, b *build) {
	// Kueue's webhook builds the JobSet too, so what Trainer's controller cannot build is refused at once.
	building := p
	if job := kueue.JobsOf(p)[0]; !job.Watched() || !job.Config.Gate(kueue.GateTopology) {
		building = operator.InController(p)
	}
	node, launcher := b.indexOfJob(nodeName), b.indexOfJob(launcherName)
	switch policy := b.policy; {
	case policy.launcherIsNode() && ptr.Deref(b.job.trainer().NumNodes, 1) > 1 && (node < 0 || launcher < 0):
		b.seeJobs(p.Errorf(numNodesPath, "%s runs its launcher as a node, so for more than one node it needs jobs named launcher and node. Set numNodes to 1, "+
			"or add them.",
			b.title()))
	case policy.MPI != nil && policy.MPI.Implementation == "" && launcher >= 0 && indexOfContainer(podSpecOf(&b.Spec.ReplicatedJobs[launcher]).Containers,
		nodeName) >= 0:
		building.On(b.runtime).Errorf(policyPath.Child("mpi", "mpiImplementation"), "Trainer can build a TrainJob only for OpenMPI. Say so, or leave the field out.")
	case policy.JAX != nil && b.indexOfStep(trainerStep) < 0:
		b.seeJobs(building.On(b.runtime).Errorf(policyPath.Child("jax"), "Trainer fails on a JAX runtime in which no job has the label %s: trainer. Add it.",
			stepLabel)).AtKey()
	case policy.Flux != nil && b.job.Spec.Trainer == nil:
		building.Errorf(trainerPath, "Trainer fails on a TrainJob that has a Flux runtime and no spec.trainer. Add one, with the command to run.")
	}
	if b.policy.Flux != nil && node >= 0 {
		written := podSpecOf(&viewOfRuntime(b.runtime).Spec.Template.Spec.ReplicatedJobs[node]).InitContainers
		if i := indexOfContainer(written, fluxInstaller); i >= 0 {
			p.Errorf(podPath(node).Child("spec", "initContainers").Index(i).Child("name"), "Trainer adds an init container named %s itself. Rename this one.",
				fluxInstaller)
		}
	}
}

func checkPodGroup(p *rule.Pass, b *build) {
	policy := viewOfRuntime(b.runtime).Spec.PodGroupPolicy
	if policy.Volcano != nil || policy.Coscheduling != nil {
		p.On(b.runtime).NotCheckedf("spec.podGroupPolicy", "The PodGroup that Trainer creates for gang scheduling was not checked.")
	}
	if policy.Volcano == nil {
		return
	}
	const queueAnnotation = "scheduling.volcano.sh/queue-name"
	if queue, found := b.Annotations[queueAnnotation]; found && queue == "" {
		p.Errorf(jobSetMetaPath.Child("annotations").Key(queueAnnotation), "The name of the Volcano queue is empty. Name one, or remove the annotation.")
	}
	for i := range b.Spec.ReplicatedJobs {
		name := podSpecOf(&b.Spec.ReplicatedJobs[i]).PriorityClassName
		if slices.Contains([]string{"system-cluster-critical", "system-node-critical"}, name) {
			return
		}
		classes := rule.IndexOf[schedulingv1.PriorityClass](p.Input)
		if name != "" && p.Input.Complete && len(classes.Objects) > 0 && classes.Find("", name) == nil {
			p.Errorf(podPath(i).Child("spec", "priorityClassName"), "With Volcano, Trainer refuses a TrainJob unless PriorityClass %s exists.", phrase.Value(name)).
				Suggest(name, classes.Names[""])
		}
	}
}
