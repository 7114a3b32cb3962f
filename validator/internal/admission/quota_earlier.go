package admission

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// mostEarlier bounds the objects that are added up for one that follows them. Leaving some out only lowers the sum.
const mostEarlier = 100

type batchKey struct {
	fileNamespace
	kind *rule.Kind
}

// batches holds the first new objects of each kind that a file creates in a namespace, in order.
type batches map[batchKey][]*rule.Object

func batchKeyOf(o *rule.Object) batchKey {
	return batchKey{fileNamespace{o.Text.Source, o.Namespace}, o.Kind}
}

// createdByFile reports whether applying its file creates an input object. One with a status, an owner or a Node only shows what a cluster has.
func createdByFile(o *rule.Object) bool {
	if o.Stored || o.Old != nil || o.Text.Source.Old() {
		return false
	}
	written := o.Text.Whole()
	return !slices.ContainsFunc([]rule.Path{"status.phase", "metadata.ownerReferences", "spec.nodeName"}, func(path rule.Path) bool {
		value, _ := path.Get(written)
		return value != nil
	})
}

func batchesOf(in *rule.Input) batches {
	all := batches{}
	for _, o := range in.All {
		key := batchKeyOf(o)
		// A second object of the same name updates the first.
		repeats := func(earlier *rule.Object) bool { return earlier.Name == o.Name }
		if len(all[key]) <= mostEarlier && createdByFile(o) && !slices.ContainsFunc(all[key], repeats) {
			all[key] = append(all[key], o)
		}
	}
	return all
}

// checkWithEarlier adds an input object to those of its kind that its file has created by then.
func checkWithEarlier(p *rule.Pass, o *rule.Object) {
	if p.Parent != nil || p.Kind == nil {
		return
	}
	batch := rule.Memo(p.Input, batchesOf)[batchKeyOf(p.Object)]
	quota, sum := quotaOf(o), corev1.ResourceList{}
	for i, member := range batch[:slices.Index(batch, p.Object)+1] {
		// Only the object being checked has a view if its kind has children, and all of such a kind take the same.
		each := p
		if p.Kind.Children == nil {
			each = p.On(member)
		}
		if !covers(each, quota) || !each.Readable(AmountPaths(each)...) {
			continue
		}
		with := quotaSum(sum, usageOf(each))
		switch names := above(with, quota.Spec.Hard); {
		case len(names) == 0:
			sum = with
		case member == p.Object:
			takes, most := with[names[0]], quota.Spec.Hard[names[0]]
			p.Errorf(causeOf(p, names[0]), "With the %s before it in this file, this %s takes %s of %s, and ResourceQuota %q allows %s. "+
				"Apply it once others are gone, or have the namespace's admin raise the quota.",
				phrase.Count(int64(i), kindOf(member)), kindOf(member), &takes, names[0], o.Name, &most).See(o, hardPath(names[0]), "the quota")
		}
	}
}

func quotaSum(a, b corev1.ResourceList) corev1.ResourceList {
	sum := a.DeepCopy()
	for name, amount := range b {
		total := sum[name]
		total.Add(amount)
		sum[name] = total
	}
	return sum
}
