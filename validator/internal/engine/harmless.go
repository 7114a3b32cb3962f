package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// privileges has the ends of the paths that give a Pod or a queue more than it has by default, each with the values that do.
var privileges = []struct {
	grants func(value string) bool
	ends   []rule.Path
}{
	{func(value string) bool { return value != "false" }, []rule.Path{
		"privileged", "allowPrivilegeEscalation", "hostNetwork", "hostPID", "hostIPC", "hostUsers", "hostProcess", "shareProcessNamespace",
		"automountServiceAccountToken", "hostPath", "hostPort", "capabilities.add", "sysctls", "seLinuxOptions", "gmsaCredentialSpec",
		"gmsaCredentialSpecName", "runAsUserName", "serviceAccountName", "serviceAccount", "serviceAccountToken", "nodeName",
		"priorityClassName", "priorityClassRef", "priority", "[kueue.x-k8s.io/priority-class]", "preemption", "namespaceSelector",
	}},
	{func(value string) bool { return value == "0" }, []rule.Path{"runAsUser", "runAsGroup", "fsGroup", "supplementalGroups.*"}},
	{func(value string) bool { return value == "false" }, []rule.Path{"runAsNonRoot"}},
	{func(value string) bool {
		return slices.Contains([]string{"unconfined", "unmasked", "bidirectional"}, value)
	}, []rule.Path{
		"seccompProfile.type", "appArmorProfile.type", "procMount", "mountPropagation",
	}},
}

// isHarmless says whether a fix that its rule calls safe may be applied unasked. It must not grant a privilege, however plain
// the slip, nor write down what it has read from a variable, whose value may be another next time.
func (p placed) isHarmless(changes []manifest.Change) bool {
	return !p.source.HasSuppliedValue(p.Range) && !slices.ContainsFunc(changes, func(change manifest.Change) bool {
		written, _ := change.Path.Get(p.text.Value)
		switch change.Op {
		case manifest.OpSet:
			return grantsPrivilege(change.Path, change.Value)
		case manifest.OpMove:
			return grantsPrivilege(change.To, written)
		case manifest.OpQuote:
			return grantsPrivilege(change.Path, written)
		}
		return false
	})
}

func grantsPrivilege(path rule.Path, value any) (grants bool) {
	path.Walk(value, func(at rule.Path, value any) bool {
		for _, privilege := range privileges {
			grants = grants || slices.ContainsFunc(privilege.ends, at.EndsWith) && privilege.grants(strings.ToLower(fmt.Sprint(value)))
		}
		return !grants
	})
	return grants
}
