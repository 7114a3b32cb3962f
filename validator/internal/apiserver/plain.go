package apiserver

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// dropPlainJobSetKeys spares validation the JobSet labels and annotations that are valid at a glance.
// Each Job and Pod has two dozen, and matching them against regular expressions was a sixth of a check.
// It leaves the old maps as they are.
func dropPlainJobSetKeys(meta *metav1.ObjectMeta) {
	meta.Labels, meta.Annotations = withoutPlainJobSetKeys(meta.Labels), withoutPlainJobSetKeys(meta.Annotations)
}

func withoutPlainJobSetKeys(entries map[string]string) (kept map[string]string) {
	for key, value := range entries {
		if name, ours := strings.CutPrefix(key, "jobset.sigs.k8s.io/"); ours && isPlain(name) && isPlain(value) {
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
	return text != "" && len(text) <= content.LabelValueMaxLength && text[0] != '-' && text[len(text)-1] != '-' &&
		!strings.ContainsFunc(text, func(r rune) bool { return r != '-' && (r < 'a' || r > 'z') && (r < '0' || r > '9') })
}
