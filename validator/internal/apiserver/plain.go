package apiserver

import (
	"maps"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// dropPlainJobSetKeys spares validation the JobSet labels and annotations that are valid at a glance.
// Each Job and Pod has two dozen, and matching them against regular expressions was a sixth of a check.
func dropPlainJobSetKeys(meta *metav1.ObjectMeta) {
	plain := func(key, value string) bool {
		name, ours := strings.CutPrefix(key, "jobset.sigs.k8s.io/")
		return ours && isPlain(name) && isPlain(value)
	}
	maps.DeleteFunc(meta.Labels, plain)
	maps.DeleteFunc(meta.Annotations, plain)
}

func isPlain(text string) bool {
	return text != "" && len(text) <= content.LabelValueMaxLength && text[0] != '-' && text[len(text)-1] != '-' &&
		!strings.ContainsFunc(text, func(r rune) bool { return r != '-' && (r < 'a' || r > 'z') && (r < '0' || r > '9') })
}
