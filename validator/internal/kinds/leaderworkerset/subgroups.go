package leaderworkerset

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var subGroupInvalid = &rule.Rule{
	ID: "lws-subgroup-invalid", Stage: rule.Apply,
	Summary: "A LeaderWorkerSet's subgroups have no size, or one that does not divide its groups.",
	Advice:  "Choose a subGroupSize that divides size, or size - 1.",
	Explains: []string{
		"size or size - 1 must be divisible by subGroupSize", "size-1 must be divisible by subGroupSize when using LeaderExcluded",
		"subGroupSize cannot be larger than size", "subGroupSize must be equal or greater than 1",
		"cannot have subgroup-exclusive-topology without subGroupSize set",
		`"vleaderworkerset.kb.io" denied the request: panic: runtime error`,
	},
	Check: rule.For(func(p *rule.Pass, lws *leaderWorkerSet) {
		policy, size := lws.Spec.Group.SubGroupPolicy, lws.size()
		if policy == nil {
			if path := rule.AnnotationsPath.Key(subGroupExclusiveKey); metav1.HasAnnotation(lws.ObjectMeta, subGroupExclusiveKey) {
				p.Errorf(path, "This gives each subgroup a topology domain, but there are no subgroups. Add subGroupPolicy.subGroupSize, or use %s for whole groups.",
					exclusiveKey).AtKey().DependsOn(subGroupPath).Fix("Remove the annotation", manifest.Remove(path))
			}
			return
		}
		var f *rule.Finding
		switch part := ptr.Deref(policy.Size, 0); {
		case policy.Size == nil:
			f = p.Errorf(subGroupPath, "subGroupPolicy needs subGroupSize, the number of Pods in a subgroup. Add it, or remove subGroupPolicy.").AtKey()
		case part < 1:
			f = p.Errorf(subGroupSizePath, "A subgroup cannot have %d Pods. Use 1 or more, or remove subGroupPolicy.", part)
		case size < 1:
			return
		case part > size:
			f = p.Errorf(subGroupSizePath, "A subgroup of %d Pods is larger than its group, whose size is %d. Lower subGroupSize, or raise size.", part, size)
		case (size-1)%part == 0:
			return
		case policy.Type == leaderExcludedSubGroups:
			f = p.Errorf(subGroupSizePath, "With LeaderExcluded, subgroups of %d must divide a group's %s. Change subGroupSize, or make size %d.",
				part, phrase.Count(size-1, "worker"), (size-1)/part*part+part+1)
		case size%part != 0:
			f = p.Errorf(subGroupSizePath, "Subgroups of %d divide neither a group's %d Pods nor its %d workers. Change subGroupSize, or make size %d or %d.",
				part, size, size-1, size/part*part, size/part*part+1)
		default:
			return
		}
		f.DependsOn(sizePath, subGroupPath)
	}),
}

var subGroupImmutable = &rule.Rule{
	ID: "lws-subgroup-immutable", Stage: rule.Apply,
	Summary: "An update adds, removes or resizes a LeaderWorkerSet's subgroups.",
	Advice:  "Undo the change, or delete the LeaderWorkerSet and create it again.",
	Explains: []string{
		"cannot enable subGroupSize after the lws is already created", "cannot remove subGroupSize after enabled",
		"SubGroupPolicy.subGroupSize: Invalid value: *: field is immutable",
	},
	Check: rule.OnUpdate(func(p *rule.Pass, old, lws *leaderWorkerSet) {
		const advice = "once a LeaderWorkerSet exists. Delete it and create it again."
		switch was, is := old.Spec.Group.SubGroupPolicy, lws.Spec.Group.SubGroupPolicy; {
		case was == nil && is == nil, !p.Readable(subGroupPath), !p.Old.Readable(subGroupPath):
		case was == nil:
			p.Errorf(subGroupPath, "subGroupPolicy cannot be added %s", advice).AtKey().Fix("Remove subGroupPolicy", manifest.Remove(subGroupPath))
		case is == nil:
			p.Errorf(subGroupPath, "subGroupPolicy cannot be removed %s", advice).See(p.Old, subGroupPath, "before the update")
		case was.Size != nil && is.Size != nil && *was.Size != *is.Size:
			p.Errorf(subGroupSizePath, "subGroupSize cannot change from %d to %d %s", *was.Size, *is.Size, advice).See(p.Old, subGroupSizePath, "before the update")
		}
	}),
}
