package kueue

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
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
		in.Add(append(in.All, object("config", &corev1.ConfigMap{Data: map[string]string{"config.yaml": text}})), nil)
	}
	return in
}

// object returns an input object in a file of its own.
func object[T any](name string, view *T) *rule.Object {
	o := rule.NewObject(&manifest.Object{Source: &manifest.Source{}})
	o.Kind, o.Name, o.View = &rule.Kind{NewView: rule.View[T]}, name, view
	return o
}

func passIn(in *rule.Input, choices *rule.Choices) *rule.Pass {
	o := object("job", &corev1.Pod{})
	return rule.NewResult(o, choices).Pass(in, o, rule.Apply)
}

func TestConfigIsFoundAndCompared(t *testing.T) {
	const managing = configHeader + "manageJobsWithoutQueueName: true\n"
	const older = "apiVersion: config.kueue.x-k8s.io/v1beta1\nkind: Configuration\nmanageJobsWithoutQueueName: true\nfairSharing: {enable: false}\n"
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
		var choices rule.Choices
		p := passIn(inputWith(t, nil, c.texts...), &choices)
		config := ConfigOf(p)
		_, several := choices.Next()
		ambiguous := several || !ConfigIsCertain(p)
		if found := config.Source.Object != nil; found != c.found || config.ManageJobsWithoutQueueName != c.found || ambiguous != c.ambiguous {
			t.Errorf("%s: found %t, managing %t, ambiguous %t", name, found, config.ManageJobsWithoutQueueName, ambiguous)
		}
	}
}

func TestRequestGatesOutrankTheConfiguration(t *testing.T) {
	text := configHeader + "featureGates: {PriorityBoost: true, ConcurrentAdmission: false, NoSuchGate: true}\n"
	config := ConfigOf(passIn(inputWith(t, map[string]bool{GateConcurrentAdmission: true}, text), new(rule.Choices)))
	for name, want := range map[string]bool{
		GatePriorityBoost: true, GateConcurrentAdmission: true, GateTopology: true, GateStrictOnFlavors: false, "NoSuchGate": false,
	} {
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
		in.Add(append(in.All, object("team", &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"managed": "true"}}})), nil)
		p := passIn(in, new(rule.Choices))
		if selected, known := ConfigOf(p).Selects(p, c.namespace); selected != c.selected || known != c.known {
			t.Errorf("%s under %q: selected %t, known %t", c.namespace, c.config, selected, known)
		}
	}
}

func TestEveryGateIsInARelease(t *testing.T) {
	cluster := inputWith(t, nil).Cluster
	for _, name := range append([]string{
		GateTopology, GateMultiLayerTopology, GatePartialAdmission, GateMultiKueue, GateDefaultPriority, GateElastic, GateAdmissionGates,
		gatePrebuiltAnnotation, GatePriorityBoost, GateConcurrentAdmission, GateStrictOnFlavors, GateWorkloadMetadata, GateWorkloadQuantities, GateWorkloadSlices,
	}, topologyDependents...) {
		if !cluster.HasGate(name) {
			t.Errorf("the default release has no gate %s", name)
		}
	}
}
