package queueing

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var podSetLimit = &rule.Rule{
	ID: "pod-set-limit", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "A queued JobSet has more replicated jobs than a Workload can hold, or none.",
	Advice:   "Merge replicated jobs that share a template, or split the JobSet.",
	Explains: []string{"spec.podSets: Too many: *: must have at most * items", "spec.podSets * should have at least 1 items"},
}

var topologyNameTooLong = &rule.Rule{
	ID: "topology-name-too-long", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "A topology annotation is too long for a Workload, so Kueue makes none for the job.",
	Advice:   "Use a level of at most 63 characters, and a group name of at most 256.",
	Explains: []string{"topologyRequest.required: Too long", "topologyRequest.*: Too long"},
}

var queuedJobDuplicate = &rule.Rule{
	ID: "queued-job-duplicate", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "A queued Job repeats a port, an image pull secret or a host alias, so Kueue makes no Workload for it.",
	Advice:   "List each once.",
	Explains: []string{"spec.podSets[*].template.spec.*: Duplicate value"},
}

// What a Workload's schema allows.
const (
	longestLevel         = 63
	longestGroup         = 256
	mostPodSets          = 18
	mostPodSetsBeforeV19 = 8
)

// checkPodSetCount reports whether Kueue can create the job's Workload. A pasted Workload's count is the schema's concern.
func (q *inquiry) checkPodSetCount(w *queued) bool {
	const path rule.Path = "spec.replicatedJobs"
	most := mostPodSetsBeforeV19
	if q.Input.Cluster.In(sinceV19) {
		most = mostPodSets
	}
	switch count := len(w.sets); {
	case count > 0 && count <= most:
		return true
	case w.job == nil:
	case count == 0:
		q.refusef(podSetLimit, true, q.here(path), "Kueue cannot make a Workload for a JobSet with no replicated job, so it stays suspended. Add one.").DependsOn(path)
	default:
		f := q.refusef(podSetLimit, true, q.here(path.Index(most).Child("name")),
			"This JobSet has %d replicated jobs, and %s takes at most %d: it makes no Workload, and the JobSet stays suspended. Merge or remove %s.",
			count, q.Input.Cluster.Of(release.Kueue), most, phrase.Count(count-most, "replicated job"))
		if count <= mostPodSets {
			f.Addf("From v0.19 the limit is %d.", mostPodSets).Offer(q.Input.Cluster.SwitchInto(sinceV19))
		}
	}
	return false
}

func (q *inquiry) checkTopologyNames(w *queued) {
	check := func(path rule.Path, name string, longest int) {
		if len(name) > longest {
			q.refusef(topologyNameTooLong, true, q.here(path), "This is %d characters, and a Workload holds at most %d: Kueue makes none, and the %s stays suspended. Use a shorter name.",
				len(name), longest, w.job.Kind)
		}
	}
	for _, set := range w.sets {
		if w.job == nil || set.topology == nil {
			continue
		}
		check(set.topologyPath.Key(kueue.GroupNameAnnotation), set.topology.group, longestGroup)
		for _, level := range set.topology.levels {
			check(level.path, level.label, longestLevel)
		}
	}
}

// checkRepeats finds what a Job may list twice and a Workload may not. A JobSet's own schema refuses the same.
func (q *inquiry) checkRepeats(w *queued) {
	if w.job == nil || w.job.Kind != "Job" {
		return
	}
	set := w.sets[0]
	reportRepeats(q, set.specPath.Child("imagePullSecrets"), "name", set.spec.ImagePullSecrets, "Remove one.", func(secret corev1.LocalObjectReference) string {
		return "image pull secret " + phrase.Value(secret.Name)
	})
	reportRepeats(q, set.specPath.Child("hostAliases"), "ip", set.spec.HostAliases, "Put all its host names in one entry.", func(alias corev1.HostAlias) string {
		return "address " + phrase.Value(alias.IP)
	})
	for path, container := range set.containers() {
		reportRepeats(q, path.Child("ports"), "containerPort", container.Ports, "Remove one.", func(port corev1.ContainerPort) string {
			return fmt.Sprintf("port %d/%s", port.ContainerPort, cmp.Or(port.Protocol, corev1.ProtocolTCP))
		})
	}
}

// reportRepeats takes two items to be the same if describe says the same of them.
func reportRepeats[T any](q *inquiry, list rule.Path, field string, items []T, advice string, describe func(T) string) {
	seen := map[string]rule.Path{}
	for i, item := range items {
		what, path := describe(item), list.Index(i)
		earlier, repeated := seen[what]
		if !repeated {
			seen[what] = path
			continue
		}
		q.refusef(queuedJobDuplicate, true, q.here(path.Child(field)), "The %s is listed twice. A Job allows that, but a Workload does not: Kueue makes none, and the Job stays suspended. %s", what, advice).
			DependsOn(path, earlier).See(q.Object, earlier.Child(field), "first listed here")
	}
}
