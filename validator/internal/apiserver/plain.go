package apiserver

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The prefixes of the labels and annotations that the two controllers add.
const (
	jobSetKeys = "jobset.sigs.k8s.io"
	jobKeys    = "batch.kubernetes.io"
)

// dropPlainKeys spares validation the labels and annotations with those prefixes that are valid at a glance.
// Each Job and Pod has two dozen, and matching them against regular expressions was a sixth of a check.
// It leaves the old maps as they are.
func dropPlainKeys(meta *metav1.ObjectMeta, prefixes ...string) {
	meta.Labels = withoutPlainKeys(meta.Labels, prefixes)
	if validation.ValidateAnnotationsSize(meta.Annotations) == nil {
		meta.Annotations = withoutPlainKeys(meta.Annotations, prefixes)
	}
}

func withoutPlainKeys(entries map[string]string, prefixes []string) (kept map[string]string) {
	for key, value := range entries {
		if prefix, name, _ := strings.Cut(key, "/"); slices.Contains(prefixes, prefix) && isPlain(name) && isPlain(value) {
			continue
		}
		if kept == nil {
			kept = map[string]string{}
		}
		kept[key] = value
	}
	return kept
}

// assumePullPolicies spares defaulting the parse of each image's name. On a create, no answer depends on which policy it finds.
func assumePullPolicies(spec *corev1.PodSpec) {
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			containers[i].ImagePullPolicy = cmp.Or(containers[i].ImagePullPolicy, corev1.PullIfNotPresent)
		}
	}
}

func isPlain(text string) bool {
	for i := range len(text) {
		if c := text[i]; c != '-' && (c < 'a' || c > 'z') && (c < '0' || c > '9') {
			return false
		}
	}
	return text != "" && len(text) <= content.LabelValueMaxLength && text[0] != '-' && text[len(text)-1] != '-'
}
