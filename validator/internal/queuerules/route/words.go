package route

import (
	"cmp"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/topology"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Labels names some of a Decision's pod sets: `replicated jobs "leader" and "worker"`.
func (r *Route) Labels(sets ...*scheduler.PodSet) string {
	if len(sets) == 1 {
		return r.SetOf(sets[0]).Label
	}
	names := make([]string, len(sets))
	for i, set := range sets {
		names[i] = phrase.Value(cmp.Or(r.SetOf(set).From.Label, set.Name))
	}
	return SetNoun(r.Workload) + "s " + phrase.And(names)
}

// Subject starts a sentence with some pod sets, and "needs" or "need".
func (r *Route) Subject(sets []*scheduler.PodSet) string {
	if len(sets) == 1 {
		return r.Labels(sets...) + " needs"
	}
	return r.Labels(sets...) + " need"
}

// Pods spells out a number of the set's Pods, with the replicas that make it up.
func (s *PodSet) Pods(count int64) string {
	if replicas := int64(s.From.Replicas); replicas > 1 && s.From.ReplicaNoun != "" && count == s.From.Count() {
		return fmt.Sprintf("%s x %s", phrase.Count(replicas, s.From.ReplicaNoun), phrase.Count(count/replicas, "Pod"))
	}
	return phrase.Count(count, "Pod")
}

// Format spells an amount in the unit of one of the ClusterQueue's quotas.
func (r *Route) Format(key quota.Key, a quota.Amount) string {
	if r.Queue == nil {
		return a.Format(key.Resource)
	}
	for _, f := range r.Queue.Flavors {
		for _, q := range f.Quotas {
			if f.Name == key.Flavor && q.Name == key.Resource {
				return a.FormatLike(key.Resource, q.NominalQuota)
			}
		}
	}
	return a.Format(key.Resource)
}

// Amount is Format, with a number to draw.
func (r *Route) Amount(key quota.Key, a quota.Amount) report.Amount {
	return report.Amount{Text: r.Format(key, a), Value: a.Float(key.Resource)}
}

// NeedsRoom says what a unit asks of the Nodes: `pod set "worker" needs room for 4 Pods of 2 cpu in one rack`.
func (r *Route) NeedsRoom(u *scheduler.Unit) string {
	request, levels := u.Request, u.Flavor.Levels()
	need := fmt.Sprintf("%s needs room for %s", r.Labels(u.Workers), r.SetOf(u.Workers).Pods(request.Count))
	var sizes []string
	for _, name := range request.Pod.Names() {
		if name != corev1.ResourcePods && request.Pod[name] > 0 {
			sizes = append(sizes, request.Pod[name].Format(name)+" "+string(name))
		}
	}
	if len(sizes) > 0 {
		need += " of " + phrase.And(sizes)
	}
	if u.Leader != nil {
		need += ", with " + r.Labels(u.Leader) + ","
	}
	if request.Mode == topology.Required {
		need += " in one " + levels[request.Level]
	}
	for _, slice := range request.Slices {
		if slice.Size > 1 {
			need += fmt.Sprintf(", each %d in one %s", slice.Size, levels[slice.Level])
		}
	}
	return need
}

// Placements says which flavors an assignment gives: `pod set "driver" in flavor "a" and pod set "worker" in flavor "b"`.
func (r *Route) Placements(at *scheduler.Assignment) string {
	var order []string
	sets := map[string][]*scheduler.PodSet{}
	for _, set := range r.Sets {
		var names []string
		for _, f := range at.Flavors(set.PodSet) {
			names = append(names, f.Name)
		}
		if where := FlavorNames(names); where != "" {
			if sets[where] = append(sets[where], set.PodSet); len(sets[where]) == 1 {
				order = append(order, where)
			}
		}
	}
	for i, where := range order {
		order[i] = r.Labels(sets[where]...) + " in " + where
	}
	return strings.Join(order, ", and ")
}

// FlavorNames names some flavors: `flavors "a" and "b"`.
func FlavorNames(names []string) string {
	switch len(names) {
	case 0:
		return ""
	case 1:
		return "flavor " + phrase.Value(names[0])
	}
	return "flavors " + phrase.And(phrase.Quoted(names))
}
