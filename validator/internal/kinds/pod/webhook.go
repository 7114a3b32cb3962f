package pod

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue/jobwebhook"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const countPath = rule.AnnotationsPath + "[" + kueue.PodGroupCountAnnotation + "]"

// forPod makes a Check that runs on the Pods that Kueue's Pod webhook sees, whether or not they name a queue.
func forPod(check func(*rule.Pass, *kueue.Job)) func(*rule.Pass) {
	watched := jobwebhook.ForJob(check)
	return rule.For(func(p *rule.Pass, _ *corev1.Pod) {
		if !p.Stored || p.Old != nil {
			watched(p)
		}
	})
}

// groupName returns the group that a Pod names, and where.
func groupName(job *kueue.Job) (string, rule.Path) {
	name, path := kueue.PodGroup(job.Meta, job.Config.IdentifiesByAnnotation())
	return name, job.MetaPath.Join(path)
}

var groupKeysInvalid = &rule.Rule{
	ID: "pod-group-keys-invalid", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "A Pod has a group's name without its total count, the count without the name, or a value that neither can have.",
	Advice:  `Set the label pod-group-name to a lower-case name, and the annotation pod-group-total-count to a number in quotes.`,
	Explains: []string{
		"both the 'kueue.x-k8s.io/pod-group-total-count' annotation and the 'kueue.x-k8s.io/pod-group-name' * should be set",
		"pod-group-total-count]: Invalid value", "group total count should be greater than zero",
		"pod-group-name]: Invalid value: *: a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters",
		"prebuilt workload and pod group should be equal",
	},
	Check: forPod(func(p *rule.Pass, job *kueue.Job) {
		name, namePath := groupName(job)
		count, counted := job.Meta.Annotations[kueue.PodGroupCountAnnotation]
		switch {
		case name == "" && counted:
			p.Errorf(countPath, "%s needs the group's name beside it. Add the label %s, or remove the count.",
				kueue.Short(kueue.PodGroupCountAnnotation), kueue.PodGroupNameKey).AtKey().DependsOn(namePath, job.AnnotationPath(kueue.PodGroupNameKey))
		case name == "":
		case !counted:
			reportUncounted(p, job, namePath)
		case kueue.PodGroupCount(job.Meta) == 0:
			p.Errorf(countPath, "%s is %s. Give the number of Pods in the group, a whole number from 1.", kueue.Short(kueue.PodGroupCountAnnotation),
				phrase.Value(count))
		}
		if name == "" {
			return
		}
		jobwebhook.CheckObjectName(p, namePath, "Pod group", name)
		if prebuilt, path, _ := job.PrebuiltWorkload(); prebuilt != "" && prebuilt != name {
			p.Errorf(path, "A group's Workload has the group's name, %s, so the prebuilt Workload cannot be %s. Make the two the same.",
				phrase.Value(name), phrase.Value(prebuilt)).See(p.Object, namePath, "the group is named here")
		}
	}),
}

func reportUncounted(p *rule.Pass, job *kueue.Job, namePath rule.Path) {
	asLabel := job.LabelPath(kueue.PodGroupCountAnnotation)
	if _, found := job.Meta.Labels[kueue.PodGroupCountAnnotation]; !found {
		p.Errorf(namePath, "A Pod in a group must say how many Pods the group has. Add the annotation %s.", kueue.PodGroupCountAnnotation).
			AtKey().DependsOn(countPath)
		return
	}
	p.Errorf(asLabel, "Kueue refuses a Pod in a group unless %s is an annotation, and here it is a label. Move it to the annotations.",
		kueue.Short(kueue.PodGroupCountAnnotation)).AtKey().DependsOn(countPath).SafeFix("Make it an annotation", manifest.Move(asLabel, countPath)).
		Replaces(func(other *rule.Finding) bool {
			return other.Severity == report.Warning && other.Object.Written(other.Path).Is(p.Written(asLabel))
		})
}

var groupImmutable = &rule.Rule{
	ID: "pod-group-immutable", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "An update moves a Pod out of its group, or makes its group retriable again.",
	Advice:  "Undo the change, or delete the Pod and create it again.",
	Explains: []string{
		"pod-group-name]: Invalid value: *: field is immutable", "unretriable pod group can't be converted to retriable",
	},
	Check: forPod(func(p *rule.Pass, job *kueue.Job) {
		old := job.Before(p)
		if old == nil {
			return
		}
		const advice = "Delete the Pod and create it again."
		was, _ := groupName(old)
		is, path := groupName(job)
		if was != "" && is != was {
			jobwebhook.OfferUndo(p.Errorf(path, "%s. %s", jobwebhook.CannotChange(kueue.PodGroupNameKey, was, is), advice), was)
		}
		if retriable := job.Meta.Annotations[kueue.RetriableAnnotation]; is != "" && old.Meta.Annotations[kueue.RetriableAnnotation] == "false" &&
			retriable != "false" {
			jobwebhook.OfferUndo(p.Errorf(job.AnnotationPath(kueue.RetriableAnnotation), "%s. %s",
				jobwebhook.CannotChange(kueue.RetriableAnnotation, "false", retriable), advice), "false")
		}
	}),
}

var managedLabelInvalid = &rule.Rule{
	ID: "managed-label-invalid", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  `A Pod has the label kueue.x-k8s.io/managed with a value other than "true".`,
	Advice:   "Remove the label. To keep a Pod out of Kueue, give it no queue.",
	Explains: []string{"managed label value can only be 'true'"},
	Check: forPod(func(p *rule.Pass, job *kueue.Job) {
		// The webhook overwrites the label of a Pod that it takes for itself, and a Deployment's does that of its template.
		value, found := job.Meta.Labels[kueue.ManagedLabel]
		if !found || value == "true" || p.Old == nil && (job.QueueName() != "" || job.Config.ManageJobsWithoutQueueName) {
			return
		}
		path := job.LabelPath(kueue.ManagedLabel)
		p.Errorf(path, `Kueue sets this label itself, and refuses a Pod on which it is %s. Remove it: a Pod without a queue is left alone.`, phrase.Value(value)).
			Fix("Remove the label", manifest.Remove(path))
	}),
}

var queuedNodeName = &rule.Rule{
	ID: "queued-pod-node-name", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "A Pod that Kueue holds back with a scheduling gate sets nodeName, which a gated Pod cannot have.",
	Advice:   "Choose the Node with a nodeSelector on kubernetes.io/hostname.",
	Explains: []string{"spec.nodeName: Forbidden: cannot be set until all schedulingGates have been cleared"},
	Check: forPod(func(p *rule.Pass, job *kueue.Job) {
		const path rule.Path = "spec.nodeName"
		// With a gate of its own, Kubernetes' validation says so.
		if spec := job.PodSets[0].Spec(); spec.NodeName != "" && len(spec.SchedulingGates) == 0 && p.Old == nil && gated(p) {
			f := p.Errorf(path, "Kueue holds this Pod with a scheduling gate, and Kubernetes refuses a gated Pod that has nodeName. Use a nodeSelector.")
			if len(content.IsLabelValue(spec.NodeName)) == 0 {
				f.Fix("Select the Node by its host name", manifest.Remove(path), manifest.Set(rule.Path("spec.nodeSelector").Key(corev1.LabelHostname), spec.NodeName))
			}
		}
	}),
}
