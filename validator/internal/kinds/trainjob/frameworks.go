package trainjob

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var variableReserved = &rule.Rule{
	ID: "train-variable-reserved", Stage: rule.Apply,
	Summary:  "A TrainJob sets a variable that Trainer sets itself for a PyTorch or XGBoost runtime.",
	Advice:   "Remove the variable, and use numNodes and numProcPerNode.",
	Explains: []string{"must not have reserved envs", "is reserved for the XGBoost runtime"},
	Check: withRuntime(func(p *rule.Pass, b *build) {
		var reserved []string
		switch {
		case b.policy.Torch != nil:
			reserved = []string{"PET_NNODES", "PET_NPROC_PER_NODE", "PET_NODE_RANK", "PET_MASTER_ADDR", "PET_MASTER_PORT"}
		case b.policy.XGBoost != nil:
			reserved = []string{"DMLC_TRACKER_URI", "DMLC_TRACKER_PORT", "DMLC_TASK_ID", "DMLC_NUM_WORKER"}
		}
		for i, variable := range b.job.trainer().Env {
			if path := trainerPath.Child("env").Index(i); slices.Contains(reserved, variable.Name) {
				p.Errorf(path.Child("name"), "Trainer sets %s itself for %s, and refuses it here. Remove it.", variable.Name, b.title()).
					FixOnCreate(false, "Remove "+variable.Name, manifest.Remove(path))
			}
		}
	}),
}

var tuneUnsupported = &rule.Rule{
	ID: "torchtune-unsupported", Stage: rule.Apply,
	Summary: "A TrainJob runs TorchTune with a model, a number of nodes or QLoRA settings for which Trainer has no recipe.",
	Advice:  "Use one of Trainer's TorchTune runtimes under its own name, on one node.",
	Explains: []string{
		"must have a supported pretrained model", "numNodes: Invalid value: *: must be 1 for * model", "QLoRA is not supported for", "model when using QLoRA",
	},
	Check: withRuntime(checkTune),
}

// The models, as the names of their runtimes end.
const (
	llama1B  = "llama3_2-1b"
	llama3B  = "llama3_2-3b"
	llama70B = "llama3_3-70b"
	qwen     = "qwen2_5-1.5b"
)

// tunedModel is the model that Trainer reads from a runtime's name, such as torchtune-llama3.2-1b.
func tunedModel(runtime string) string {
	parts := strings.Split(runtime, "-")
	if len(parts) != 3 {
		return ""
	}
	return strings.ReplaceAll(parts[1], ".", "_") + "-" + parts[2]
}

func checkTune(p *rule.Pass, b *build) {
	settings := b.job.trainer()
	if b.policy.Torch == nil || !slices.Equal(settings.Command, []string{"tune", "run"}) {
		return
	}
	mentions := func(option string) bool {
		return slices.ContainsFunc(settings.Args, func(arg string) bool { return strings.Contains(arg, option) })
	}
	model, nodes := tunedModel(b.runtime.Name), ptr.Deref(settings.NumNodes, 1)
	oneDevice := ptr.Deref(settings.NumProcPerNode, 0) == 1 || b.gpusPerNode() == 1
	switch {
	case !slices.Contains([]string{llama1B, llama3B, llama70B, qwen}, model):
		p.Errorf(runtimeNamePath, `For "tune run", Trainer reads the model from the runtime's name, and knows none in %s. `+
			"It knows torchtune-llama3.2-1b, torchtune-llama3.2-3b, torchtune-llama3.3-70b and torchtune-qwen2.5-1.5b.", phrase.Value(b.runtime.Name)).
			See(p.Object, trainerPath.Child("command"), "the command")
	case nodes > 1 && model != llama70B:
		p.Errorf(numNodesPath, "Trainer tunes this model on one node only. Set numNodes to 1.").FixOnCreate(false, "Set numNodes to 1", manifest.Set(numNodesPath,
			int64(1)))
	case nodes != 1 || !mentions("model.quantize_base") || mentions("model.use_dora"):
	case model == qwen:
		p.Errorf(trainerPath.Child("args"), "Trainer has no QLoRA recipe for this model. Remove model.quantize_base.").AtKey()
	case model != llama70B && !oneDevice:
		p.Errorf(trainerPath.Child("args"), "Trainer runs QLoRA for this model on one device only. Ask for one GPU, or set numProcPerNode to 1.").
			AtKey().DependsOn(trainerPath)
	}
}

// gpusPerNode is the first amount, among requests and then limits, of a resource with "gpu" in its name.
func (b *build) gpusPerNode() int64 {
	amounts := b.job.trainer().Resources
	if i := b.indexOfStep(trainerStep); amounts == nil && i >= 0 {
		containers := podSpecOf(&b.Spec.ReplicatedJobs[i]).Containers
		if k := indexOfContainer(containers, nodeName); k >= 0 {
			amounts = &containers[k].Resources
		}
	}
	if amounts == nil {
		return 0
	}
	for _, list := range []corev1.ResourceList{amounts.Requests, amounts.Limits} {
		for _, name := range slices.Sorted(maps.Keys(list)) {
			if amount := list[name]; strings.Contains(strings.ToLower(string(name)), "gpu") && !amount.IsZero() {
				return amount.Value()
			}
		}
	}
	return 0
}
