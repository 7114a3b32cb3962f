package admission

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/handover"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var quotaTooSmall = &rule.Rule{
	ID:      "resource-quota-too-small",
	Stage:   rule.Start,
	Summary: "Each Pod fits a ResourceQuota, but all that the job needs at once does not.",
	Advice:  "Run fewer Pods at once, or have the namespace's admin raise the quota.",
	Explains: []string{
		"Error creating: pods * is forbidden: exceeded quota: *, requested: *, used: *, limited:",
		"creation failed with error: jobs.batch * is forbidden: exceeded quota: *, requested: *, used: *, limited:",
	},
	Check: func(p *rule.Pass) {
		if len(rule.Objects[corev1.ResourceQuota](p.Input)) == 0 || len(p.Derived()) == 0 || p.Stored && !Unfinished(p.Object) {
			return
		}
		quotas, _ := inNamespace[corev1.ResourceQuota](p, emptyScene)
		if len(quotas) == 0 {
			return
		}
		pods, others := podShares(p), otherShares(p)
		for _, quota := range quotas {
			checkPodTotal(p, quota, pods)
			checkObjectTotal(p, quota, others)
		}
	},
}

// A share is a number of like objects that a job needs at once.
type share struct {
	*rule.Pass
	count int64
	// path is the field of the job that sets the count.
	path rule.Path
}

// podShares leaves out a pod set that must complete before another starts: its Pods no longer count by then.
func podShares(p *rule.Pass) (shares []share) {
	for _, w := range p.Workloads() {
		for i := range w.PodSets {
			set := &w.PodSets[i]
			at := slices.IndexFunc(p.Derived(), func(o *rule.Object) bool { _, isPod := o.View.(*corev1.Pod); return isPod && o.MadeFrom(set) })
			if at < 0 || endsEarly(&w, set) || !p.Readable(set.CountPaths...) {
				continue
			}
			s := share{Pass: p.On(p.Derived()[at]), count: set.Count(), path: set.Path}
			if write, _ := handover.OfPod(s.Pass); write != nil && write.Set == set {
				s.count = write.Pods
			}
			if w.Copies != nil {
				s.count, s.path = s.count*w.Copies.Count, w.Copies.Path
			} else if written := slices.IndexFunc(set.CountPaths, p.Wrote); written >= 0 {
				s.path = set.CountPaths[written]
			}
			shares = append(shares, s)
		}
	}
	return shares
}

func endsEarly(w *workload.Workload, set *workload.PodSet) bool {
	return slices.ContainsFunc(w.PodSets, func(later workload.PodSet) bool {
		return slices.Contains(later.After, workload.Dependency{Name: set.Name, State: "Complete"})
	})
}

// otherShares counts what is not a Pod. One derived object stands for all of a pod set's replicas.
func otherShares(p *rule.Pass) (shares []share) {
	for _, o := range p.Derived() {
		if _, isPod := o.View.(*corev1.Pod); isPod || o.Kind == nil {
			continue
		}
		s := share{Pass: p.On(o), count: 1, path: rule.NamePath}
		for set := range p.PodSets() {
			if set.ReplicaNoun == o.Kind.Kind && o.Written("spec").Within(set.Path) && p.Readable(set.CountPaths...) {
				s.count, s.path = int64(set.Replicas), set.Path.Child("replicas")
			}
		}
		shares = append(shares, s)
	}
	return shares
}

// total adds up the shares that a quota covers, and returns the largest of them for each name.
// It leaves out the names of which one object takes too much, as that has its own finding.
func total(quota *corev1.ResourceQuota, shares []share) (sum corev1.ResourceList, count int64, largest map[corev1.ResourceName]share) {
	sum, largest = corev1.ResourceList{}, map[corev1.ResourceName]share{}
	most := corev1.ResourceList{}
	var alone []corev1.ResourceName
	for _, s := range shares {
		if s.count <= 0 || s.Namespace != quota.Namespace || !covers(s.Pass, quota) || !s.Readable(AmountPaths(s.Pass)...) {
			continue
		}
		usage := usageOf(s.Pass)
		count, alone = count+s.count, append(alone, above(usage, quota.Spec.Hard)...)
		for name, each := range usage {
			amount, sofar := each.DeepCopy(), sum[name]
			amount.Mul(s.count)
			if sofar.Add(amount); amount.Cmp(most[name]) > 0 {
				most[name], largest[name] = amount, s
			}
			sum[name] = sofar
		}
	}
	for _, name := range alone {
		delete(sum, name)
	}
	return sum, count, largest
}

func checkPodTotal(p *rule.Pass, o *rule.Object, shares []share) {
	quota := quotaOf(o)
	sum, pods, largest := total(quota, shares)
	if names := above(sum, quota.Spec.Hard); len(names) > 0 {
		needs, most := sum[names[0]], quota.Spec.Hard[names[0]]
		f := p.Warnf(largest[names[0]].path, "Its %s take %s of %s together, and ResourceQuota %q allows %s: some are refused until others end.",
			phrase.Count(pods, "Pod"), &needs, names[0], o.Name, &most)
		if len(handover.Of(p)) > 0 {
			f.Addf("Kueue does not read ResourceQuotas, so it admits the job all the same.")
		}
		f.Addf("Run fewer at once, or have the namespace's admin raise the quota.").See(o, hardPath(names[0]), "the quota").FollowsFrom(rule.AnyError)
		return
	}
	// What an export shows as used includes the Pods of a job that is there already.
	if !o.Stored || p.Stored || p.Old != nil {
		return
	}
	left := corev1.ResourceList{}
	for name, most := range quota.Spec.Hard {
		most = most.DeepCopy()
		most.Sub(quota.Status.Used[name])
		left[name] = most
	}
	if names := above(sum, left); len(names) > 0 {
		needs, used, most := sum[names[0]], quota.Status.Used[names[0]], quota.Spec.Hard[names[0]]
		p.Notef(largest[names[0]].path, "This takes %s of %s, and %s of the %s that ResourceQuota %q allows was in use when it was exported. "+
			"Pods are refused until others end.",
			&needs, names[0], &used, &most, o.Name).See(o, rule.Path("status.used").Key(string(names[0])), "in use").FollowsFrom(rule.AnyError)
	}
}

// checkObjectTotal is for Jobs, Services and claims, which count for as long as their owner exists.
func checkObjectTotal(p *rule.Pass, o *rule.Object, shares []share) {
	quota := quotaOf(o)
	sum, _, largest := total(quota, shares)
	for _, name := range above(sum, quota.Spec.Hard) {
		severity := report.Error
		if p.Stored || p.Old != nil || !o.Stored && o.AppliedAfter(p.Object) {
			severity = report.Warning
		}
		needs, most := sum[name], quota.Spec.Hard[name]
		f := p.Reportf(severity, largest[name].path, "Its %ss take %s of %s together, and ResourceQuota %q allows %s, so the rest are never created. "+
			"Make it smaller, or have the namespace's admin raise the quota.", kindOf(largest[name].Object), &needs, name, o.Name, &most).
			See(o, hardPath(name), "the quota")
		f.Stage = rule.Children
	}
}
