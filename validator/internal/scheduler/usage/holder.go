package usage

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/demand"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/topology"
)

// Holder is a Workload that has quota reserved.
type Holder struct {
	Identity
	ClusterQueue string
	// Reserved is when it got its quota.
	Reserved time.Time
	// Evicted is set if it is on its way out already.
	Evicted bool
	// Protected is set if it cannot be preempted: its ClusterQueue is inactive, or only a status tells of it.
	Protected  bool
	Quota      quota.Quantities
	Placements []Placement
}

// Placement is where topology-aware scheduling put one pod set.
type Placement struct {
	Flavors []string
	ByHost  bool
	Domains topology.Usage
}

// Uses reports whether the holder has a flavor for any of some quotas.
func (h *Holder) Uses(keys []quota.Key) bool {
	return slices.ContainsFunc(keys, func(key quota.Key) bool { _, ok := h.Quota[key]; return ok })
}

// HolderOf returns a Workload as a holder, or nil if it holds nothing.
func HolderOf(wl *api.Workload, options Options) *Holder {
	conditions, admission := wl.Status.Conditions, wl.Status.Admission
	reserved := meta.FindStatusCondition(conditions, api.WorkloadQuotaReserved)
	if admission == nil || meta.IsStatusConditionFalse(conditions, api.WorkloadQuotaReserved) || meta.IsStatusConditionTrue(conditions, api.WorkloadFinished) {
		return nil
	}
	h := &Holder{
		Identity: IdentityOf(wl, options), ClusterQueue: string(admission.ClusterQueue),
		Evicted: meta.IsStatusConditionTrue(conditions, api.WorkloadEvicted), Quota: quota.Quantities{},
	}
	if reserved != nil {
		h.Reserved = reserved.LastTransitionTime.Time
	}
	for _, assigned := range admission.PodSetAssignments {
		set := &api.PodSet{}
		if i := slices.IndexFunc(wl.Spec.PodSets, func(set api.PodSet) bool { return set.Name == assigned.Name }); i >= 0 {
			set = &wl.Spec.PodSets[i]
		}
		count, left := int64(ptr.Deref(assigned.Count, set.Count)), options.Unreclaimed(wl, string(set.Name), int64(set.Count))
		var flavors []string
		for name, flavor := range assigned.Flavors {
			key, amount := quota.Key{Flavor: string(flavor), Resource: name}, quota.AmountOf(name, assigned.ResourceUsage[name])
			if set.Name != "" && 0 < count && left < count {
				amount = (amount / quota.Amount(count)).Times(left)
			}
			if h.Quota[key] = h.Quota[key].Plus(amount); !slices.Contains(flavors, key.Flavor) {
				flavors = append(flavors, key.Flavor)
			}
		}
		if placed := assigned.TopologyAssignment; placed != nil {
			pod := OnePod(demand.Adjust(&set.Template.Spec, corev1.ResourceRequirements{}, set.Template.Spec.Overhead))
			h.Placements = append(h.Placements, Placement{flavors, topology.ByHost(placed.Levels), domainsOf(placed, pod)})
		}
	}
	return h
}

// domainsOf unpacks a topology assignment, in which each value is given once for a slice of domains or once for each.
func domainsOf(placed *api.TopologyAssignment, pod quota.Amounts) topology.Usage {
	domains := topology.Usage{}
	for _, slice := range placed.Slices {
		if len(slice.ValuesPerLevel) == 0 {
			continue
		}
		// The lists bound the count, which by itself could be any number.
		listed := 1
		for _, level := range slice.ValuesPerLevel {
			if level.Individual != nil {
				listed = max(listed, len(level.Individual.Roots))
			}
		}
		for i := range min(int(slice.DomainCount), listed) {
			values := make([]string, len(slice.ValuesPerLevel))
			for l, level := range slice.ValuesPerLevel {
				if each := level.Individual; each != nil && i < len(each.Roots) {
					values[l] = ptr.Deref(each.Prefix, "") + each.Roots[i] + ptr.Deref(each.Suffix, "")
				} else {
					values[l] = ptr.Deref(level.Universal, "")
				}
			}
			pods := ptr.Deref(slice.PodCounts.Universal, 0)
			if i < len(slice.PodCounts.Individual) {
				pods = slice.PodCounts.Individual[i]
			}
			domains.Add(topology.DomainKey(placed.Levels, values), pod, int64(pods))
		}
	}
	return domains
}
