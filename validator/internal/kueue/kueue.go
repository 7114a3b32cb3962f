// Package kueue says how a cluster's Kueue is set up, and how it sees a job. Its webhooks are in the packages below.
package kueue

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Group is the API group of Kueue's kinds, and the domain of its labels.
const Group = "kueue.x-k8s.io"

const configGroup = "config." + Group

// Package holds the two kinds that can hold Kueue's Configuration.
var Package = rule.Package{Kinds: []*rule.Kind{
	rule.ContextKind[configuration](configGroup, "Configuration"),
	rule.ContextKind[corev1.ConfigMap](corev1.GroupName, "ConfigMap"),
}}

// Short is one of Kueue's keys without its domain, as messages call it.
func Short(key string) string { return strings.TrimPrefix(key, Group+"/") }
