package apps

import (
	"fmt"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/podrules"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// RolloutInvalid is shared with the kinds that roll out as a Deployment does.
var RolloutInvalid = &rule.Rule{
	ID: "rollout-strategy-invalid", Stage: rule.Apply,
	Summary: "The settings for replacing Pods contradict each other, are out of range, or allow no progress.",
	Advice:  "Let maxUnavailable or maxSurge be at least 1, and give rollingUpdate only with the type RollingUpdate.",
	Explains: []string{
		"maxUnavailable: Invalid value: *not be 0 when `maxSurge` is 0",
		"spec.strategy.rollingUpdate: Forbidden: may not be specified when strategy `type` is 'Recreate'",
		"spec.updateStrategy.rollingUpdate: Invalid value: *only allowed for updateStrategy 'RollingUpdate'",
		"spec.updateStrategy: Invalid value: *must be 'RollingUpdate' or 'OnDelete'",
		"spec.strategy: Unsupported value", "maxUnavailable: Invalid value", "maxSurge: Invalid value",
	},
	Reword: inApps(func(p *rule.Pass, problem rule.Problem) bool {
		switch path := problem.Path; {
		case path.Is("spec.strategy"):
			reportType(p, path.Child("type"), string(appsv1.RecreateDeploymentStrategyType))
		case path.Is(updateStrategyPath):
			reportType(p, path.Child("type"), string(appsv1.OnDeleteStatefulSetStrategyType))
		case path.Is("spec.*.rollingUpdate") && p.Wrote(path):
			p.Errorf(path, "rollingUpdate goes only with the type RollingUpdate, and this is %s. Remove it.", path.Parent().Child("type").Text(p.Value)).
				AtKey().Fix("Remove rollingUpdate", manifest.Remove(path))
		case path.Is("spec.*.rollingUpdate"):
			p.Errorf(path.Parent().Child("type"), "The stored %s has default rollingUpdate settings, which kubectl apply keeps and this type does not allow. "+
				`Add "rollingUpdate: null" beside it.`, p.Kind.Kind)
		case strings.HasPrefix(problem.Detail, "may not be 0 when"):
			ReportNoProgress(p, path, "maxUnavailable and maxSurge are both 0")
		case path.Is("spec.strategy.rollingUpdate.*"):
			ReportBound(p, path, p.WrittenValue(path))
		default:
			return false
		}
		return true
	}),
}

func reportType(p *rule.Pass, path rule.Path, other string) {
	got := path.Text(p.Value)
	p.Errorf(path, "A %s has no strategy %s.", p.Kind.Kind, phrase.Value(got)).Suggest(got, []string{"RollingUpdate", other})
}

// ReportNoProgress reports a rolling update that may neither take a replica down nor add one. The path is that of maxUnavailable.
func ReportNoProgress(p *rule.Pass, path rule.Path, cause string) *rule.Finding {
	surge := path.Parent().Child("maxSurge")
	return p.Errorf(path, "%s, so a rolling update could neither stop a replica nor add one. Set one of them to 1 or more.", cause).DependsOn(surge).
		Fix("Set maxUnavailable to 1", manifest.Set(path, int64(1))).Fix("Set maxSurge to 1", manifest.Set(surge, int64(1)))
}

// ReportBound reports a maxUnavailable or maxSurge that is neither a count nor a percentage.
func ReportBound(p *rule.Pass, path rule.Path, value any) {
	f := p.Errorf(path, `%s cannot be %s. Give a whole number from 0, without quotes, or a percentage up to "100%%".`, path.Last(), phrase.Value(value))
	if text, isText := value.(string); isText {
		if count, err := strconv.ParseUint(text, 10, 31); err == nil && count > 0 {
			f.SafeFix("Remove the quotes", manifest.Set(path, int64(count)))
		}
	}
}

var fieldImmutable = &rule.Rule{
	ID: "apps-field-immutable", Stage: rule.Apply,
	Summary: "An update changes the selector of a Deployment or ReplicaSet, or a part of a StatefulSet that is fixed once it exists.",
	Advice:  "Undo the change, or delete the object and create it again.",
	Explains: []string{
		"updates to statefulset spec for fields other than",
		"The Deployment * is invalid: *spec.selector: Invalid value: *field is immutable",
		"Deployment.apps * is invalid: *spec.selector: Invalid value: *field is immutable",
	},
	Reword: inApps(func(p *rule.Pass, problem rule.Problem) bool {
		change, changed := problem.BadValue.(apiserver.Change)
		if changed {
			podrules.ReportChange(p, problem.Path, change, fmt.Sprintf("Delete the %s and create it again.", p.Root().Kind.Kind))
		}
		return changed
	}),
}
