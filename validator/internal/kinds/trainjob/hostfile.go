package trainjob

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var hostfileTooLarge = &rule.Rule{
	ID: "mpi-hostfile-too-large", Stage: rule.Children,
	Summary:  "An MPI TrainJob has more nodes than the ConfigMap with their host names can list.",
	Advice:   "Use fewer nodes, or a shorter name.",
	Explains: []string{"-mpi-hostfile\" is invalid: *Too long", "TrainJob resources reconciliation failed: Request entity too large"},
	Check: withRuntime(func(p *rule.Pass, b *build) {
		i := b.scaled()
		if b.policy.MPI == nil || i < 0 || b.job.trainer().NumNodes == nil || operator.Elsewhere(b.job.Spec.ManagedBy, controller) {
			return
		}
		nodes := int(*b.Spec.ReplicatedJobs[i].Template.Spec.Parallelism)
		if most := b.hostsThatFit(nodes); most < nodes {
			p.Errorf(numNodesPath, "Trainer lists each node's host name in a ConfigMap, which holds 1 MiB: with these names, at most %d nodes. "+
				"Use fewer nodes, or a shorter name.", most).DependsOn(rule.NamePath)
		}
	}),
}

// hostsThatFit is how many of so many nodes' lines fit in the hostfile, each as short as it can be: "train-node-0-7.train slots=1".
func (b *build) hostsThatFit(nodes int) (hosts int) {
	subdomain := b.object.Name
	if network := b.Spec.Network; network != nil && network.Subdomain != "" {
		subdomain = network.Subdomain
	}
	line := len(b.object.Name + "-" + nodeName + "-0-." + subdomain + " slots=1\n")
	for size := line + 1; hosts < nodes && size <= corev1.MaxSecretSize; size += line + len(strconv.Itoa(hosts)) {
		hosts++
	}
	return hosts
}
