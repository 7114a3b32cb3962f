package jobset

import (
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/need"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const (
	nodeNamePath     rule.Path = "spec.nodeName"
	nodeSelectorPath rule.Path = "spec.nodeSelector"
)

// A follower is a Pod that exclusive placement holds back until the first Pod of its Job, the leader, has a Node.
type follower struct {
	*corev1.Pod
	topologyKey string
	// leaderName is the leader's name without its random suffix, or "" if missingLabel is needed to tell.
	leaderName, missingLabel string
	leaders                  []*rule.Object
}

// forFollower makes a Check that runs on the follower Pods of the input, as they are created.
func forFollower(check func(*rule.Pass, follower)) func(*rule.Pass) {
	return rule.OnCreate(func(p *rule.Pass, pod *corev1.Pod) {
		_, ofJobSet := pod.Annotations[jobsetapi.JobSetNameKey]
		_, byNodeSelector := pod.Annotations[jobsetapi.NodeSelectorStrategyKey]
		key, exclusive := pod.Annotations[jobsetapi.ExclusiveKey]
		if p.Parent != nil || !ofJobSet || byNodeSelector || !exclusive || pod.Annotations[batchv1.JobCompletionIndexAnnotation] == "0" ||
			!p.Readable(rule.AnnotationsPath) || !p.Readable(rule.LabelsPath) {
			return
		}
		f := follower{Pod: pod, topologyKey: key}
		for _, label := range []string{jobsetapi.JobSetNameKey, jobsetapi.ReplicatedJobNameKey, jobsetapi.JobIndexKey} {
			value, ok := pod.Labels[label]
			if !ok {
				check(p, follower{Pod: pod, missingLabel: label})
				return
			}
			f.leaderName += value + "-"
		}
		f.leaderName += "0"
		f.leaders = rule.Memo(p.Input, indexLeaders)[p.Namespace+"/"+f.leaderName]
		check(p, f)
	})
}

// leaderIndex holds the Pods that can lead, by namespace and name without its suffix.
type leaderIndex map[string][]*rule.Object

func indexLeaders(in *rule.Input) leaderIndex {
	index := leaderIndex{}
	for _, o := range rule.Objects[corev1.Pod](in) {
		pod := o.View.(*corev1.Pod)
		_, exclusive := pod.Annotations[jobsetapi.ExclusiveKey]
		leaving := pod.DeletionTimestamp != nil && in.Cluster.In(release.JobSet.Since(9))
		finished := (pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded) && in.Cluster.In(release.JobSet.Since(13))
		if !exclusive || leaving || finished || strings.Count(o.Name, "-") < 4 {
			continue
		}
		key := o.Namespace + "/" + o.Name[:strings.LastIndex(o.Name, "-")]
		// The same Pod pasted twice is one Pod, as it was seen last.
		index[key] = append(slices.DeleteFunc(index[key], func(earlier *rule.Object) bool { return earlier.Name == o.Name }), o)
	}
	return index
}

// leader returns the one leader that belongs to the follower's own Job, or nil.
func (f follower) leader() (*rule.Object, *corev1.Pod) {
	if len(f.leaders) != 1 {
		return nil, nil
	}
	pod := f.leaders[0].View.(*corev1.Pod)
	own, leaders := metav1.GetControllerOfNoCopy(f.Pod), metav1.GetControllerOfNoCopy(pod)
	if own == nil || leaders == nil || own.UID != leaders.UID {
		return nil, nil
	}
	return f.leaders[0], pod
}

const selectorNotSet = "follower pod node selector not set"

var leaderMissing = &rule.Rule{
	ID:       "leader-missing",
	Stage:    rule.Apply,
	Summary:  "A follower Pod under exclusive placement is refused because its Job's first Pod, the leader, does not exist.",
	Advice:   "Find out why the leader was not created: read the Job's events.",
	Explains: []string{"expected 1 leader pod (*), but got 0", "pod missing label: jobset.sigs.k8s.io/", selectorNotSet},
	Check: forFollower(func(p *rule.Pass, f follower) {
		switch {
		case f.missingLabel == jobsetapi.JobSetNameKey:
			// JobSet's own installation sends its webhook only the Pods that have this label.
			p.Warnf(rule.LabelsPath.Key(f.missingLabel), "This follower has no label %s, so JobSet either skips it or cannot find its leader. Add the label.",
				f.missingLabel)
		case f.missingLabel != "":
			p.Errorf(rule.LabelsPath.Key(f.missingLabel), "This follower has no label %s, so JobSet cannot tell which Pod leads it. Add the label.", f.missingLabel)
		case len(f.leaders) == 0 && p.Input.Partial:
			p.NotCheckedf(rule.NamePath, "This follower's leader may be in the part of the input that could not be read.")
		case len(f.leaders) == 0:
			p.Needs(need.Pods)
			p.Errorf(rule.NamePath, "This follower's leader, %s, is not among the live Pods of the input in namespace %s, so it is taken as absent. "+
				"A follower is refused until its leader exists and is scheduled. Paste the leader too, or read its Job's events to see why it was not created.",
				phrase.Value(f.leaderName+"-…"), p.Namespace)
		}
	}),
}

var leaderMismatch = &rule.Rule{
	ID:      "leader-mismatch",
	Stage:   rule.Apply,
	Summary: "A follower Pod is refused because the leader that JobSet finds is not the one of its own Job, or there are several.",
	Advice:  "After a restart this passes once the old Job's Pods are gone; if it lasts, delete the old leader.",
	Explains: []string{
		"follower pod owner UID (*) != leader pod owner UID", "follower pod has no owner reference",
		"leader pod * has no owner reference", "expected 1 leader pod (*), but got 2",
	},
	Check: forFollower(func(p *rule.Pass, f follower) {
		if leader, _ := f.leader(); leader != nil || len(f.leaders) == 0 {
			return
		}
		const ownersPath rule.Path = "metadata.ownerReferences"
		switch first := f.leaders[0]; {
		case len(f.leaders) > 1:
			p.Errorf(rule.NamePath, "%d Pods could lead this follower, and JobSet needs exactly one. Wait for the old one to go, or delete it.", len(f.leaders)).
				See(first, rule.NamePath, "one leader").See(f.leaders[1], rule.NamePath, "another")
		case metav1.GetControllerOfNoCopy(f.Pod) == nil:
			p.Errorf(ownersPath, "This follower has no controlling owner, so JobSet cannot match it with its leader. "+
				"Add its Job to ownerReferences, with \"controller: true\".").DependsOn(ownersPath)
		case first.Readable(ownersPath):
			p.Errorf(ownersPath, "The leader %s does not belong to this follower's Job: their owners' uids differ, as after a restart. "+
				"Wait for the old leader to go, or delete it.", phrase.Value(first.Name)).
				DependsOn(ownersPath).See(first, ownersPath, "the leader's owner")
		}
	}),
}

var leaderNotScheduled = &rule.Rule{
	ID:      "leader-not-scheduled",
	Stage:   rule.Apply,
	Summary: "A follower Pod under exclusive placement is refused because its leader has no Node yet. This is expected, and passes once the leader is scheduled.",
	Advice:  "Look at the leader (completion index 0), not the follower: its quota, its requests, and whether a topology domain is free.",
	Explains: []string{
		selectorNotSet, "leader pod not yet scheduled, not creating follower pod",
		"follower pod node selector for topology domain not found",
	},
	Check: forFollower(func(p *rule.Pass, f follower) {
		leader, pod := f.leader()
		if leader == nil || pod.Spec.NodeName != "" || !leader.Readable(nodeNamePath) {
			return
		}
		finding := p.Errorf(rule.NamePath, "This follower's leader, %s, is not scheduled yet. That is expected and transient: "+
			"followers are refused until it has a Node. "+
			"If it lasts, look at the leader's quota and resources, not at this Pod's node selector.", phrase.Value(leader.Name)).
			See(leader, rule.NamePath, "the leader, which has no nodeName")
		for _, gate := range pod.Spec.SchedulingGates {
			finding.Addf("The scheduling gate %s holds it.", phrase.Value(gate.Name))
		}
		for _, condition := range pod.Status.Conditions {
			if condition.Type == corev1.PodScheduled && condition.Message != "" {
				finding.Addf("Its status says %s.", phrase.Value(condition.Message))
			}
		}
	}),
}
