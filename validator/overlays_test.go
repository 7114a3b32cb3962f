package validator_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

func TestDifferingKueueConfigurations(t *testing.T) {
	const (
		header = "apiVersion: config.kueue.x-k8s.io/v1beta2\nkind: Configuration\n"
		strict = header + "integrations: {frameworks: [jobset.x-k8s.io/jobset]}\nfeatureGates: {PriorityBoost: true}\n"
		lax    = header + "integrations: {frameworks: [pod]}\n"

		workload = `apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: w
  annotations: {kueue.x-k8s.io/priority-boost: much}
spec:
  queueName: team
  podSets:
  - {name: main, count: 1, template: {spec: {restartPolicy: Never, containers: [{name: main, image: busybox}]}}}
`
	)
	jobSet := strings.Replace(plainJobSet, "metadata:\n", "metadata:\n  labels: {kueue.x-k8s.io/max-exec-time-seconds: soon}\n", 1)
	var many []string
	for i := range 20 {
		many = append(many, fmt.Sprintf("%snamespace: kueue-%d\n", strict, i))
	}
	for _, object := range []string{jobSet, workload} {
		for name, c := range map[string]struct {
			files    []string
			verdict  report.Verdict
			disputed bool
		}{
			"the first refuses":        {[]string{strict, lax, object}, report.OK, true},
			"the last refuses":         {[]string{lax, strict, object}, report.OK, true},
			"both refuse":              {[]string{many[0], many[1], object}, report.Rejected, false},
			"its own file's refuses":   {[]string{lax, strict + "---\n" + object}, report.Rejected, false},
			"its own file's accepts":   {[]string{strict, lax + "---\n" + object}, report.OK, false},
			"its own file has both":    {[]string{strict + "---\n" + lax + "---\n" + object}, report.OK, true},
			"one past the limit takes": {slices.Concat(many, []string{lax, object}), report.OK, true},
		} {
			got := check(c.files...)
			disputed := slices.ContainsFunc(got.NotChecked, func(n report.NotChecked) bool {
				return strings.Contains(n.Reason, "which definition is applied")
			})
			if got.Verdict != c.verdict || disputed != c.disputed {
				t.Errorf("%s, %s: %s, not checked: %v", got.Objects[len(got.Objects)-1].Kind, name, summary(got), got.NotChecked)
			}
		}
	}
}
