package kueue

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/demand"
)

// jobFramework is the one integration that is on in a Configuration which lists none.
const jobFramework = "batch/job"

const defaultKueueNamespace = "kueue-system"

// configuration is the part of Kueue's Configuration that bears on admission.
type configuration struct {
	APIVersion                   string                `json:"apiVersion"`
	Kind                         string                `json:"kind"`
	Namespace                    string                `json:"namespace"`
	ManageJobsWithoutQueueName   bool                  `json:"manageJobsWithoutQueueName"`
	ManagedJobsNamespaceSelector *metav1.LabelSelector `json:"managedJobsNamespaceSelector"`
	Integrations                 Integrations          `json:"integrations"`
	Resources                    demand.Settings       `json:"resources"`
	FeatureGates                 map[string]bool       `json:"featureGates"`
	FairSharing                  *FairSharing          `json:"fairSharing"`
	WaitForPodsReady             WaitForPodsReady      `json:"waitForPodsReady"`
}

// FairSharing is on wherever it stands.
type FairSharing struct {
	// Enable is v1beta1's switch.
	Enable               bool     `json:"enable"`
	PreemptionStrategies []string `json:"preemptionStrategies"`
}

// WaitForPodsReady says what Kueue does while an admitted workload's Pods start.
type WaitForPodsReady struct {
	// Enable is v1beta1's switch.
	Enable            bool  `json:"enable"`
	BlockAdmission    *bool `json:"blockAdmission"`
	RequeuingStrategy struct {
		Timestamp string `json:"timestamp"`
	} `json:"requeuingStrategy"`
}

// normalize drops what differs only by API version, so that Configurations which mean the same are equal.
func (c *configuration) normalize() {
	wait := &c.WaitForPodsReady
	blocks := ptr.Deref(wait.BlockAdmission, false)
	if strings.HasSuffix(c.APIVersion, "/v1beta1") {
		if blocks = wait.Enable && ptr.Deref(wait.BlockAdmission, true); c.FairSharing != nil && !c.FairSharing.Enable {
			c.FairSharing = nil
		}
	}
	if c.FairSharing != nil {
		c.FairSharing = &FairSharing{PreemptionStrategies: c.FairSharing.PreemptionStrategies}
	}
	c.APIVersion, wait.Enable, wait.BlockAdmission = "", false, &blocks
}

// Integrations lists the kinds that Kueue manages.
type Integrations struct {
	Frameworks []string `json:"frameworks"`
}

// Config is how the cluster's Kueue is set up: by the input's Configuration, or else as it ships.
type Config struct {
	configuration
	// Source is where the Configuration stands. Its Object is nil if the input has none.
	Source rule.Place

	input *rule.Input
}

// Gate reports whether a feature gate of Kueue is on: by the request, else by the Configuration, else by default.
func (c *Config) Gate(name string) bool {
	cluster := c.input.Cluster
	if on, set := c.FeatureGates[name]; set && cluster.HasGate(name) && !slices.Contains(cluster.Changed(), name) {
		return on
	}
	return cluster.Gate(name)
}

// Integrates reports whether Kueue handles a kind of job. As shipped it handles them all,
// but a Configuration that lists no framework gets batch/job alone.
func (c *Config) Integrates(framework string) bool {
	if !c.input.Cluster.In(AnyRelease) {
		return false
	}
	if len(c.Integrations.Frameworks) == 0 {
		return c.Source.Object == nil || framework == jobFramework
	}
	return slices.Contains(c.Integrations.Frameworks, framework)
}

// Selects reports whether managedJobsNamespaceSelector matches a namespace.
// The answer is not known if it turns on the labels of a Namespace that is not in the input, or cannot be read.
func (c *Config) Selects(p *rule.Pass, namespace string) (selected, known bool) {
	if c.ManagedJobsNamespaceSelector == nil {
		return namespace != metav1.NamespaceSystem && namespace != cmp.Or(c.Namespace, defaultKueueNamespace), true
	}
	selector, err := metav1.LabelSelectorAsSelector(c.ManagedJobsNamespaceSelector)
	if err != nil {
		return false, false
	}
	set := labels.Set{corev1.LabelMetadataName: namespace}
	if found := rule.Lookup[corev1.Namespace](p, "", namespace); found != nil {
		known = found.Readable(rule.LabelsPath)
		return known && selector.Matches(labels.Merge(found.View.(*corev1.Namespace).Labels, set)), known
	}
	known = true
	requirements, _ := selector.Requirements()
	for _, requirement := range requirements {
		if requirement.Key() != corev1.LabelMetadataName {
			known = false
		} else if !requirement.Matches(set) {
			return false, true
		}
	}
	return known, known
}
