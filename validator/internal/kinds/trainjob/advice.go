package trainjob

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var overrideIgnored = &rule.Rule{
	ID: "train-setting-dropped", Stage: rule.Apply, Warning: true,
	Summary: "Trainer silently drops or overwrites a setting of a TrainJob or of its runtime.",
	Advice:  "Label the runtime's job trainer.kubeflow.org/trainjob-ancestor-step: trainer, and give resourcesPerNode every resource that the Pods need.",
	Check:   withRuntime(checkStepLabels, checkReplacedResources, checkReplacedCounts, checkMPI),
}

func checkStepLabels(p *rule.Pass, b *build) {
	var ignored []string
	for _, field := range []string{"numNodes", "resourcesPerNode", "image", "command", "args", "env", "numProcPerNode"} {
		// MPI finds its workers by the job's name.
		byName := b.scaled() >= 0 && (field == "numNodes" || field == "numProcPerNode" || b.policy.launcherIsNode() && (field == "resourcesPerNode" ||
			field == "env"))
		if p.Has(trainerPath.Child(field)) && !byName {
			ignored = append(ignored, field)
		}
	}
	unlabelled := func(at rule.Path, what, step string, job int) {
		f := p.Warnf(at, "Trainer ignores %s, as no job of %s has the label %s: %s. Its admin can add it to the job's template.", what, b.title(), stepLabel,
			step).AtKey()
		if b.seeJobs(f); job >= 0 {
			f.Related[0].Path, f.Related[0].Message = runtimeJobsPath.Index(job).Child("template"), "the label belongs in this template's metadata"
		}
	}
	if len(ignored) > 0 && b.indexOfStep(trainerStep) < 0 {
		unlabelled(trainerPath.Child(ignored[0]), phrase.And(ignored), trainerStep, b.indexOfJob(nodeName))
	}
	for _, step := range []string{datasetStep, modelStep} {
		if settings, path := b.job.initializerFor(step); settings != nil && b.indexOfStep(step) < 0 && b.indexOfJob(step) >= 0 {
			unlabelled(path, "these settings", step, b.indexOfJob(step))
		}
	}
}

func checkReplacedResources(p *rule.Pass, b *build) {
	amounts, i := b.job.trainer().Resources, b.indexOfStep(trainerStep)
	if amounts == nil || i < 0 {
		return
	}
	if len(amounts.Claims) > 0 {
		p.Warnf(resourcesPath.Child("claims"), "Trainer copies only requests and limits, so the Pods do not get these claims. Put them in the runtime's container, "+
			"and leave resourcesPerNode out.").AtKey()
	}
	containers := podSpecOf(&viewOfRuntime(b.runtime).Spec.Template.Spec.ReplicatedJobs[i]).Containers
	k := indexOfContainer(containers, nodeName)
	if k < 0 || len(amounts.Requests)+len(amounts.Limits) == 0 {
		return
	}
	lost, own := corev1.ResourceList{}, containers[k].Resources
	maps.Copy(lost, own.Limits)
	maps.Copy(lost, own.Requests)
	var names []string
	for _, name := range slices.Sorted(maps.Keys(lost)) {
		_, requested := amounts.Requests[name]
		if _, limited := amounts.Limits[name]; !requested && !limited {
			names = append(names, string(name))
		}
	}
	if len(own.Claims) > 0 && len(amounts.Claims) == 0 {
		names = append(names, "claims")
	}
	if len(names) > 0 {
		p.Warnf(resourcesPath, "resourcesPerNode replaces the runtime's resources whole, so the Pods lose its %s. List here all that they need.", phrase.And(names)).
			AtKey().DependsOn(resourcesPath).See(b.runtime, templatePath.Join(containerPath(i, k)).Child("resources"), "the runtime's resources")
	}
}

// checkReplacedCounts finds the sizes in a runtime's template that no TrainJob gets.
func checkReplacedCounts(p *rule.Pass, b *build) {
	runtime := viewOfRuntime(b.runtime)
	for i, job := range runtime.Spec.Template.Spec.ReplicatedJobs {
		spec, pods := templatePath.Join(jobPath(i)).Child("template", "spec"), *b.Spec.ReplicatedJobs[i].Template.Spec.Parallelism
		if i == b.scaled() && b.job.trainer().NumNodes != nil || !p.Readable(jobPath(i).Child("template", "spec", "parallelism")) {
			continue
		}
		switch written := job.Template.Spec; {
		case ptr.Deref(written.Parallelism, pods) != pods && runtime.Spec.Policy != nil && stepOf(&job) == trainerStep:
			p.On(b.runtime).Warnf(spec.Child("parallelism"),
				"This job gets %s, not %d: with an mlPolicy, numNodes overwrites parallelism. Set numNodes there or in the TrainJob.",
				phrase.Count(pods, "Pod"), *written.Parallelism).Fix("Remove parallelism", manifest.Remove(spec.Child("parallelism")))
		case ptr.Deref(written.Completions, pods) != pods:
			p.On(b.runtime).Warnf(spec.Child("completions"), "This job gets completions: %d, not %d: Trainer always sets it to the number of Pods.", pods,
				*written.Completions).
				Fix("Remove completions", manifest.Remove(spec.Child("completions")))
		}
	}
}

func checkMPI(p *rule.Pass, b *build) {
	settings, node := b.job.trainer(), b.indexOfJob(nodeName)
	switch {
	case b.policy.MPI == nil:
	case node < 0 && settings.NumNodes != nil && !b.policy.launcherIsNode() && b.indexOfStep(trainerStep) >= 0:
		b.seeJobs(p.Warnf(numNodesPath, "Trainer ignores numNodes: for MPI it sizes the job named node, and %s has none.", b.title()))
	case node < 0:
	case b.policy.launcherIsNode() && ptr.Deref(settings.NumNodes, 0) == 1 && b.indexOfJob(launcherName) >= 0:
		p.Warnf(numNodesPath, "This TrainJob gets 2 nodes, not 1: the launcher is one, and Trainer keeps at least one Pod in the job named node.")
	case settings.Resources != nil && b.indexOfStep(trainerStep) >= 0 && !b.takesResources(&b.Spec.ReplicatedJobs[node]):
		b.seeJobs(p.Warnf(resourcesPath, "These resources go to the job with the trainer label alone, and not to the Pods of the job named node, "+
			"as %s does not set runLauncherAsNode.",
			b.title())).AtKey()
	}
}
