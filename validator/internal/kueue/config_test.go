package kueue

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const configHeader = "apiVersion: config.kueue.x-k8s.io/v1beta2\nkind: Configuration\n"

// inputWith returns an input that holds each text in a ConfigMap of its own.
func inputWith(t *testing.T, gates map[string]bool, texts ...string) *rule.Input {
	t.Helper()
	cluster, err := release.Choose(nil, gates)
	if err != nil {
		t.Fatal(err)
	}
	in := &rule.Input{Cluster: cluster}
	for _, text := range texts {
		in.Add(&rule.Object{Kind: &rule.Kind{NewView: rule.View[corev1.ConfigMap]}, View: &corev1.ConfigMap{Data: map[string]string{"config.yaml": text}}})
	}
	return in
}

func TestConfigIsFoundAndCompared(t *testing.T) {
	const managing = configHeader + "manageJobsWithoutQueueName: true\n"
	const older = "apiVersion: config.kueue.x-k8s.io/v1beta1\nkind: Configuration\nmanageJobsWithoutQueueName: true\nwaitForPodsReady: {enable: true}\n"
	for name, c := range map[string]struct {
		texts            []string
		found, ambiguous bool
	}{
		"none":                   {},
		"another program's":      {texts: []string{"apiVersion: config.jobset.x-k8s.io/v1alpha1\nkind: Configuration\n"}},
		"a script that names it": {texts: []string{"set -e\nkubectl get cm | grep config.kueue.x-k8s.io/\n"}},
		"one":                    {texts: []string{managing}, found: true},
		"alike in both versions": {texts: []string{managing, older}, found: true},
		"two that differ":        {texts: []string{managing, configHeader}, found: true, ambiguous: true},
		"unreadable":             {texts: []string{configHeader + "featureGates: {{ .Gates }}\n"}, ambiguous: true},
	} {
		possible, certain := ConfigsFor(inputWith(t, nil, c.texts...), &rule.Object{})
		config, ambiguous := possible[0], len(possible) > 1 || !certain
		if found := config.Source.Object != nil; found != c.found || config.ManageJobsWithoutQueueName != c.found || ambiguous != c.ambiguous {
			t.Errorf("%s: found %t, managing %t, ambiguous %t", name, found, config.ManageJobsWithoutQueueName, ambiguous)
		}
	}
}

func TestRequestGatesOutrankTheConfiguration(t *testing.T) {
	text := configHeader + "featureGates: {PriorityBoost: true, ConcurrentAdmission: false, NoSuchGate: true}\n"
	config := configsFor(inputWith(t, map[string]bool{GateConcurrentAdmission: true}, text), &rule.Object{})[0]
	for name, want := range map[string]bool{gatePriorityBoost: true, GateConcurrentAdmission: true, GateTopology: true, gateStrictOnFlavors: false, "NoSuchGate": false} {
		if got := config.Gate(name); got != want {
			t.Errorf("%s is %t, want %t", name, got, want)
		}
	}
}

func TestSelects(t *testing.T) {
	const byLabel = `managedJobsNamespaceSelector:
  matchLabels: {managed: "true"}
  matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [ci]}]
`
	for _, c := range []struct {
		config, namespace string
		selected, known   bool
	}{
		{"", "team", true, true},
		{"", "kube-system", false, true},
		{"", "kueue-system", false, true},
		{"namespace: queues\n", "queues", false, true},
		{"managedJobsNamespaceSelector: {}\n", "kube-system", true, true},
		{byLabel, "team", true, true},
		{byLabel, "unseen", false, false},
		{byLabel, "ci", false, true},
	} {
		in := inputWith(t, nil, configHeader+c.config)
		team := rule.NewObject(nil)
		team.Kind, team.Name = &rule.Kind{NewView: rule.View[corev1.Namespace]}, "team"
		team.View = &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"managed": "true"}}}
		in.Add(team)
		if selected, known := configsFor(in, team)[0].Selects(c.namespace); selected != c.selected || known != c.known {
			t.Errorf("%s under %q: selected %t, known %t", c.namespace, c.config, selected, known)
		}
	}
}

func TestEveryGateIsInARelease(t *testing.T) {
	cluster := inputWith(t, nil).Cluster
	for _, name := range append([]string{
		GateTopology, gateMultiLayerTopology, GatePartialAdmission, gateMultiKueue, gateDefaultPriority, gateElastic, GateAdmissionGates,
		gatePrebuiltAnnotation, gatePriorityBoost, GateConcurrentAdmission, gateStrictOnFlavors, gateWorkloadMetadata, gateWorkloadQuantities, gateWorkloadSlices,
	}, topologyDependents...) {
		if !cluster.HasGate(name) {
			t.Errorf("the default release has no gate %s", name)
		}
	}
}
