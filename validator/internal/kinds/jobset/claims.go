package jobset

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

var hasClaimPolicies = release.JobSet.Since(11)

// A claim is one template of spec.volumeClaimPolicies.
type claim struct {
	*corev1.PersistentVolumeClaim
	policy         *jobsetapi.VolumeClaimPolicy
	path, namePath rule.Path
}

func (c claim) createdName(js *jobsetapi.JobSet) string {
	return controller.ClaimName(js, c.PersistentVolumeClaim)
}

func claims(js *jobsetapi.JobSet) []claim {
	var all []claim
	for i := range js.Spec.VolumeClaimPolicies {
		policy := &js.Spec.VolumeClaimPolicies[i]
		for j := range policy.Templates {
			path := claimPoliciesPath.Index(i).Child("templates").Index(j)
			all = append(all, claim{&policy.Templates[j], policy, path, path.Child("metadata", "name")})
		}
	}
	return all
}

var claimName = &rule.Rule{
	ID:      "claim-name",
	Stage:   rule.Apply,
	Summary: "A volume claim template's name is missing, invalid, too long or used twice.",
	Advice:  "Give each template its own short lower-case name.",
	Explains: []string{
		"names must be unique for VolumeClaimPolicies template", "VolumeClaimPolicies template name is too long",
		"spec.volumeClaimPolicies[*].template[*].name: Invalid value: * a lowercase RFC 1123 subdomain",
	},
	Releases: hasClaimPolicies,
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		firstUse := map[string]rule.Path{}
		for _, c := range claims(js) {
			first, repeated := firstUse[c.Name]
			switch created := c.createdName(js); {
			case c.Name == "":
				p.Errorf(c.namePath, "This claim template has no name. Add metadata.name, and mount it by that name.")
			case len(created) > longestName:
				p.Errorf(c.namePath, "The claim would be named %s, which has %d characters; the limit is %d. Shorten this name or the JobSet's by %d.",
					phrase.Value(created), len(created), longestName, len(created)-longestName).See(p.Object, rule.NamePath, "the other part of the name")
			case len(validation.IsDNS1123Subdomain(c.Name)) > 0:
				p.Errorf(c.namePath, "A claim cannot be named %s. Use lower-case letters, digits and hyphens.", phrase.Value(c.Name))
			case repeated:
				p.Errorf(c.namePath, "Another claim template is also named %q. Give each its own name.", c.Name).See(p.Object, first, "the first one")
			default:
				firstUse[c.Name] = c.namePath
			}
		}
	}),
}

var claimNamespace = &rule.Rule{
	ID:       "claim-namespace",
	Stage:    rule.Apply,
	Summary:  "A volume claim template names a namespace.",
	Advice:   "Remove it: the claim is created in the JobSet's namespace.",
	Explains: []string{"namespace cannot be set for VolumeClaimPolicies templates"},
	Releases: hasClaimPolicies,
	Reword: rule.Reword(func(p *rule.Pass, js *jobsetapi.JobSet, problem rule.Problem) (claimed bool) {
		if !strings.HasPrefix(problem.Detail, "namespace cannot be set") {
			return false
		}
		for _, c := range claims(js) {
			if path := c.path.Join(rule.NamespacePath); c.Namespace != "" && path.Within(problem.Path) {
				p.Errorf(path, "A claim template cannot name a namespace, not even the JobSet's own. Remove it.").
					FixSafeIf(c.Namespace == p.Namespace, "Remove the namespace", manifest.Remove(path))
				claimed = true
			}
		}
		return claimed
	}),
}

var claimNotMounted = &rule.Rule{
	ID:       "claim-not-mounted",
	Stage:    rule.Apply,
	Summary:  "No container mounts a volume claim template.",
	Advice:   "Add a volumeMount with the template's name, or remove the template.",
	Explains: []string{"replicatedJob containers don't have a matching volumeMount: * from VolumeClaimPolicies"},
	Releases: hasClaimPolicies,
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		if len(js.Spec.VolumeClaimPolicies) == 0 {
			return
		}
		mounted, unmet, known := mounts(p, js)
		if !known {
			return
		}
		for _, c := range claims(js) {
			if c.Name == "" || mounted[c.Name] {
				continue
			}
			f := p.Errorf(c.namePath, "No container mounts the claim %s.", phrase.Value(c.Name))
			near, isNear := phrase.Nearest(c.Name, slices.Sorted(maps.Keys(unmet)))
			if !isNear || f.Dropped {
				f.Addf("Add a volumeMount of that name, or remove the template.")
				continue
			}
			var changes []manifest.Change
			f.Addf("One mounts %q, which is no volume. Give the two the same name.", near).See(p.Object, unmet[near][0], "the mount")
			for _, path := range unmet[near] {
				changes = append(changes, manifest.Set(path, c.Name))
				p.MarkUnreadable(path)
			}
			f.Fix("Mount "+phrase.Value(c.Name), changes...)
			delete(unmet, near)
		}
	}),
}

// mounts returns the names that containers mount, the places of those that no volume or claim has, and whether that is all known.
func mounts(p *rule.Pass, js *jobsetapi.JobSet) (mounted map[string]bool, unmet map[string][]rule.Path, known bool) {
	mounted, unmet, known = map[string]bool{}, map[string][]rule.Path{}, namesReadable(p, js)
	for i := range js.Spec.ReplicatedJobs {
		pod, at := &js.Spec.ReplicatedJobs[i].Template.Spec.Template.Spec, podSpecPath(i)
		known = known && (len(pod.Containers) > 0 || p.Readable(at.Child("containers"))) && (len(pod.InitContainers) > 0 || p.Readable(at.Child("initContainers")))
		volumes := map[string]bool{}
		for _, volume := range pod.Volumes {
			volumes[volume.Name] = true
		}
		for path, container := range workload.Containers(at, pod) {
			known = known && p.Readable(path.Child("volumeMounts"))
			for j, mount := range container.VolumeMounts {
				mounted[mount.Name] = true
				if !volumes[mount.Name] {
					unmet[mount.Name] = append(unmet[mount.Name], path.Child("volumeMounts").Index(j).Child("name"))
				}
			}
		}
	}
	for _, c := range claims(js) {
		delete(unmet, c.Name)
	}
	return mounted, unmet, known
}

var claimShadowsVolume = &rule.Rule{
	ID:       "claim-shadows-volume",
	Stage:    rule.Apply,
	Summary:  "A Pod has a volume with the name of a volume claim template.",
	Advice:   "Remove the volume: JobSet adds it for every Pod that mounts the claim.",
	Explains: []string{"volume name conflicts with VolumeClaimPolicy template name"},
	Releases: hasClaimPolicies,
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		for _, c := range claims(js) {
			for i := range js.Spec.ReplicatedJobs {
				for j, volume := range js.Spec.ReplicatedJobs[i].Template.Spec.Template.Spec.Volumes {
					if path := podSpecPath(i).Child("volumes").Index(j); volume.Name == c.Name && c.Name != "" {
						p.Errorf(path.Child("name"), "JobSet adds a volume named %s for the claim template of that name. Remove this one, or rename it.", phrase.Value(c.Name)).
							See(p.Object, c.namePath, "the claim template").Fix("Remove the volume", manifest.Remove(path))
					}
				}
			}
		}
	}),
}

var claimExists = &rule.Rule{
	ID:       "claim-exists",
	Stage:    rule.Apply,
	Summary:  "A claim that the JobSet would create already exists, and the template does not fit it.",
	Advice:   "Give the template the existing claim's exact spec, and set retentionPolicy.whenDeleted to Retain.",
	Explains: []string{"spec does not match existing PVC", "retentionPolicy must be retain when PVC exists"},
	Releases: hasClaimPolicies,
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		for _, c := range claims(js) {
			found := rule.Lookup[corev1.PersistentVolumeClaim](p, p.Namespace, c.createdName(js))
			// An exported JobSet made the claim itself, and a claim that follows it in its file is not there yet.
			if found == nil || p.Stored || found.AppliedAfter(p.Object) {
				continue
			}
			existing := found.View.(*corev1.PersistentVolumeClaim).Spec
			if existing.VolumeMode == nil {
				existing.VolumeMode = new(corev1.PersistentVolumeFilesystem)
			}
			if differences := diff("", &existing, &c.Spec); len(differences) > 0 && found.Readable("spec") {
				first := differences[0]
				p.Errorf(c.path.Child("spec").Join(first.Path), "The claim %s exists, so the template must repeat its spec exactly, defaults too; there %s %s.",
					phrase.Value(found.Name), first.Path, phrase.Was(first.Old)).
					DependsOn(c.path).See(found, "spec", "the existing claim")
			}
			if retention := c.policy.RetentionPolicy; retention != nil && ptr.Deref(retention.WhenDeleted, "") != jobsetapi.RetentionPolicyRetain {
				path := c.path.Parent().Parent().Child("retentionPolicy", "whenDeleted")
				p.Errorf(path, "The claim %s exists, so the JobSet may not delete it. Set retentionPolicy.whenDeleted to Retain.", phrase.Value(found.Name)).
					See(found, rule.NamePath, "the existing claim").Fix("Retain the claim", manifest.Set(path, string(jobsetapi.RetentionPolicyRetain)))
			}
		}
	}),
}
