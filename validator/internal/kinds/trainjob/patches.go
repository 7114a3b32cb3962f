package trainjob

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

var patchInvalid = &rule.Rule{
	ID: "train-patch-invalid", Stage: rule.Apply,
	Summary: "A runtime patch has a malformed manager, names a job that the runtime lacks, or sets variables that belong in spec.trainer.",
	Advice:  "Name the manager as domain/path, use the runtime's own job names, and set variables in spec.trainer.env.",
	Explains: []string{
		"must not have replicated job that doesn't exist in the runtime job template", "must not have *ontainer that doesn't exist in the runtime job",
		"must not have envs for the dataset-initializer, model-initializer, node containers", "spec.runtimePatches.manager: Invalid value",
	},
	Check: rule.For(func(p *rule.Pass, job *trainJob) {
		for i, patch := range job.Spec.Patches {
			if patch.Manager != "" && len(validation.IsDomainPrefixedPath(nil, patch.Manager)) > 0 {
				p.Errorf(patchesPath.Index(i).Child("manager"), `manager is %s, but must be a lower-case domain, "/" and a path, such as "example.com/team".`,
					phrase.Value(patch.Manager))
			}
		}
		b := buildOf(p)
		for path, changes := range job.patches() {
			for i := range changes.Spec.ReplicatedJobs {
				change := &changes.Spec.ReplicatedJobs[i]
				checkPatchedVariables(p, change, path.Join(podPath(i)))
				if b != nil && change.Name != "" {
					checkPatchedNames(p, b, change, path, i)
				}
			}
		}
	}),
}

func checkPatchedVariables(p *rule.Pass, change *jobsetapi.ReplicatedJob, path rule.Path) {
	homes := map[string]rule.Path{nodeName: trainerPath, datasetStep: initializerPath + ".dataset", modelStep: initializerPath + ".model"}
	for i, container := range podSpecOf(change).Containers {
		if home, reserved := homes[container.Name]; reserved && len(container.Env) > 0 {
			at, own := path.Child("spec", "containers").Index(i).Child("env"), home.Child("env")
			f := p.Errorf(at, "A patch cannot set the variables of the container %q. Set them in %s.", container.Name, own).AtKey()
			if !p.Has(own) && container.Name == nodeName {
				f.FixOnCreate(false, "Move them to "+string(own), manifest.Move(at, own))
			}
		}
	}
}

func checkPatchedNames(p *rule.Pass, b *build, change *jobsetapi.ReplicatedJob, template rule.Path, index int) {
	jobs := viewOfRuntime(b.runtime).Spec.Template.Spec.ReplicatedJobs
	i := b.indexOfJob(change.Name)
	if i < 0 {
		var names []string
		for k := range jobs {
			names = append(names, jobs[k].Name)
		}
		b.seeJobs(p.Errorf(template.Join(jobPath(index)).Child("name"), "%s has no replicated job %s to patch.", b.title(), phrase.Value(change.Name))).
			Suggest(change.Name, names)
		return
	}
	// Trainer looks for the name only after it has patched, so the patch has made a container of it, without an image.
	var names []string
	for _, container := range workload.Containers("", podSpecOf(&jobs[i])) {
		names = append(names, container.Name)
	}
	for path, container := range workload.Containers(template.Join(podPath(index)).Child("spec"), podSpecOf(change)) {
		if container.Name != "" && !slices.Contains(names, container.Name) && b.runtime.Readable(runtimeJobsPath.Index(i)) {
			f := operator.InController(p).Errorf(path.Child("name"),
				"The job %s of %s has no container %s, so this patch adds one without an image, and no Job can be created.",
				phrase.Value(change.Name), b.title(), phrase.Value(container.Name)).Suggest(container.Name, names)
			f.Replaces(func(other *rule.Finding) bool { return other.Object.Written(other.Path).Within(path) })
		}
	}
}

var patchImmutable = &rule.Rule{
	ID: "train-patch-immutable", Stage: rule.Apply,
	Summary: "An update changes the runtime patches of a TrainJob that runs, or drops the one that Kueue added.",
	Advice:  "Delete the TrainJob and create it again, or edit it in the cluster while it is suspended.",
	Explains: []string{"RuntimePatches can only be modified when the TrainJob is suspended",
		"RuntimePatches cannot be modified when the JobSet's ReplicatedJob", "kueue runtime patch not found"},
	Check: rule.OnUpdate(func(p *rule.Pass, old, job *trainJob) {
		if samePatches(old, job) {
			return
		}
		byKueue := func(p patch) bool { return p.Manager == kueueManager }
		change, dropped := "runtimePatches cannot change", slices.ContainsFunc(old.Spec.Patches, byKueue) && !slices.ContainsFunc(job.Spec.Patches, byKueue)
		if dropped {
			change = "Applying this file replaces runtimePatches, and so drops the patch that Kueue added. They cannot change"
		}
		const advice = "Delete the TrainJob and create it again."
		switch queued := kueue.JobsOf(p)[0]; {
		case !old.Spec.Suspend && !job.Spec.Suspend, !p.Wrote(suspendPath) && p.Input.Started(p):
			p.Errorf(patchesPath, "%s while the TrainJob is not suspended. %s", change, advice).AtKey().DependsOn(patchesPath, suspendPath)
		case queued.Held(p) && !p.Old.Stored && !p.Wrote(suspendPath):
			p.Warnf(patchesPath, "%s once Kueue has admitted the TrainJob, and the old file does not show whether it has. %s", change, advice).AtKey()
		case queued.Held(p) && dropped:
			p.Warnf(patchesPath, "This update drops the patch that Kueue added, without which Kueue cannot start the TrainJob. %s", advice).AtKey()
		}
	}),
}
