package queuerules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var podSetLimit = &rule.Rule{
	ID: "pod-set-limit", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "A queued JobSet has more replicated jobs than a Workload can hold, or none.",
	Advice:   "Merge replicated jobs that share a template, or split the JobSet.",
	Explains: []string{"spec.podSets: Too many: *: must have at most * items", "spec.podSets * should have at least 1 items"},
	Check:    onJobs(checkPodSetCount),
}

var podSetInvalid = &rule.Rule{
	ID: "pod-set-invalid", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary: "A group of Pods has a name or a count that a Workload cannot hold, so Kueue makes none for the job.",
	Advice:  "Give each group a name of its own, of lower-case letters, digits and hyphens, and a count of 0 or more.",
	Explains: []string{
		"spec.podSets[*].name: Invalid value: * in body should match", `spec.podSets[*]: Duplicate value: *"name"`,
		"spec.podSets[*].count: Invalid value: * should be greater than or equal to 0",
		"spec.podSets[*].template.spec.*requests[*]: Invalid value: *: must be greater than or equal to 0",
	},
	Check: onJobs(checkPodSets),
}

var topologyNameTooLong = &rule.Rule{
	ID: "topology-name-too-long", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "A topology annotation is too long for a Workload, so Kueue makes none for the job.",
	Advice:   "Use a level of at most 63 characters, and a group name of at most 256.",
	Explains: []string{"topologyRequest.required: Too long", "topologyRequest.*: Too long"},
	Check:    onJobs(checkTopologyNames),
}

var queuedJobDuplicate = &rule.Rule{
	ID: "queued-job-duplicate", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "A queued Job repeats a port, an image pull secret or a host alias, so Kueue makes no Workload for it.",
	Advice:   "List each once.",
	Explains: []string{"spec.podSets[*].template.spec.*: Duplicate value"},
	Check:    onJobs(checkRepeats),
}

// What a Workload's schema allows.
const (
	longestLevel = 63
	longestGroup = 256
)

// onJobs is onQueued, for what Kueue must make a Workload of. A Workload of the input has its schema instead.
func onJobs(check func(subject)) func(*rule.Pass) {
	return onQueued(func(s subject) {
		if s.Workload.Submitted == nil && !s.Prebuilt {
			check(s)
		}
	})
}

func checkPodSetCount(s subject) {
	most, path := route.MostPodSets(s.Input), s.Workload.PodSetsPath
	switch count := len(s.Sets); {
	case count == 0:
		s.refusef(true, s.here(path), "Kueue cannot make a Workload for a %s with no %s, so it stays suspended. Add one.", s.Kind.Kind, s.setNoun()).DependsOn(path)
	case count > most:
		f := s.refusef(true, s.here(cmp.Or(s.Sets[most].From.NamePath, s.Sets[most].From.Path.Child("name"))),
			"This %s has %s, and %s takes at most %d: it makes no Workload, and %s. Merge or remove %s.",
			s.Kind.Kind, phrase.Count(count, s.setNoun()), s.Input.Cluster.Of(release.Kueue), most, s.staysHeld("the"), phrase.Count(count-most, s.setNoun()))
		if count <= route.MostPodSetsSinceV19 {
			f.Addf("From v0.19 the limit is %d.", route.MostPodSetsSinceV19).Offer(s.Input.Cluster.SwitchInto(kueue.SinceV19))
		}
	}
}

func checkPodSets(s subject) {
	for i, set := range s.Sets {
		from, outcome := set.From, "Kueue makes no Workload, and "+s.staysHeld("the")
		if set.Count < 0 && s.Kind.PodsAfterAdmission {
			s.refusef(true, s.here(set.CountPath()), "A pod set cannot have %d Pods: %s. Use 0 or more.", set.Count, outcome)
		}
		if s.Kind.PodsAfterAdmission {
			checkNoNegativeRequests(s, set, outcome)
		}
		// Of two with one name, the later is blamed, unless the kind itself has named that one.
		twin := slices.IndexFunc(s.Sets, func(other *route.PodSet) bool { return other != set && other.Name == set.Name })
		switch {
		case from.NamePath == "":
		case len(validation.IsDNS1123Label(set.Name)) > 0 && from.NamePath == rule.NamePath:
			if i == len(s.Sets)-1 {
				s.refusef(true, s.here(from.NamePath), "A pod set of this %s would be named %s, which is not a DNS label: %s. "+
					"Use a name without dots, and short enough to keep that within 63 characters.", s.Kind.Kind, phrase.Value(set.Name), outcome)
			}
		case len(validation.IsDNS1123Label(set.Name)) > 0:
			f := s.refusef(true, s.here(from.NamePath), "%s cannot name a pod set: %s. Use at most 63 letters, digits and hyphens, with no hyphen at either end.",
				phrase.Value(from.NamePath.Text(s.Value)), outcome)
			if name := phrase.AsName(set.Name); len(validation.IsDNS1123Label(name)) == 0 {
				f.Fix("Change to "+phrase.Value(name), manifest.Set(from.NamePath, name))
			}
		case twin >= 0 && (twin < i || s.Sets[twin].From.NamePath == ""):
			s.refusef(true, s.here(from.NamePath), "Another pod set of this %s is named %s too: %s. Rename this %s.",
				s.Kind.Kind, phrase.Value(set.Name), outcome, s.setNoun())
		}
	}
}

func checkNoNegativeRequests(s subject, set *route.PodSet, outcome string) {
	for path, container := range set.From.Containers() {
		for _, name := range slices.Sorted(maps.Keys(container.Resources.Requests)) {
			if amount := container.Resources.Requests[name]; amount.Sign() < 0 {
				s.refusef(true, s.here(path.Child("resources", "requests").Key(string(name))), "A pod set cannot request %s %s: %s. Use 0 or more.", &amount, name, outcome)
			}
		}
	}
}

func checkTopologyNames(s subject) {
	check := func(path rule.Path, name string, longest int) {
		if length := utf8.RuneCountInString(name); length > longest {
			s.refusef(true, s.here(path), "This is %d characters, and a Workload holds at most %d: Kueue makes none, and %s. Use a shorter name.",
				length, longest, s.staysHeld("the"))
		}
	}
	for _, set := range s.Sets {
		if set.Topology == nil {
			continue
		}
		check(set.From.AnnotationPath(kueue.GroupNameAnnotation), set.Topology.Group, longestGroup)
		for _, level := range set.Topology.Levels {
			check(set.TopologyPath(level.Field), level.Label, longestLevel)
		}
	}
}

// checkRepeats finds what a built-in kind may list twice and a Workload may not. A custom resource's own schema refuses the same.
func checkRepeats(s subject) {
	if s.Schema == nil || !s.Schema.BuiltIn {
		return
	}
	for _, set := range s.Sets {
		path := set.From.SpecPath()
		reportRepeats(s, path.Child("imagePullSecrets"), "name", set.Spec.ImagePullSecrets, "Remove one.", func(secret corev1.LocalObjectReference) string {
			return "image pull secret " + phrase.Value(secret.Name)
		})
		reportRepeats(s, path.Child("hostAliases"), "ip", set.Spec.HostAliases, "Put all its host names in one entry.", func(alias corev1.HostAlias) string {
			return "address " + phrase.Value(alias.IP)
		})
		for path, container := range set.From.Containers() {
			reportRepeats(s, path.Child("ports"), "containerPort", container.Ports, "Remove one.", func(port corev1.ContainerPort) string {
				return fmt.Sprintf("port %d/%s", port.ContainerPort, cmp.Or(port.Protocol, corev1.ProtocolTCP))
			})
		}
	}
}

// reportRepeats takes two items to be the same if describe says the same of them.
func reportRepeats[T any](s subject, list rule.Path, field string, items []T, advice string, describe func(T) string) {
	seen := map[string]rule.Path{}
	for i, item := range items {
		what, path := describe(item), list.Index(i)
		earlier, repeated := seen[what]
		if !repeated {
			seen[what] = path
			continue
		}
		s.refusef(true, s.here(path.Child(field)), "The %s is listed twice. A %s allows that, but a Workload does not: Kueue makes none, and %s. %s",
			what, s.Kind.Kind, s.staysHeld("the"), advice).DependsOn(path, earlier).See(s.Object, earlier.Child(field), "first listed here")
	}
}
