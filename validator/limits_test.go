package validator_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/engine"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// The limits on one document are tested in package manifest, and that on a link in link_test.go.

// numbered repeats a format, which takes the count so far.
func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestInputAtALimitAndPastIt(t *testing.T) {
	for says, text := range map[string]func(over int) string{
		"limit of 256 MiB": func(over int) string { return strings.Repeat("#", validator.MaxInputBytes+over) },
		"more than 100000": func(over int) string { return strings.Repeat("#\n---\n", manifest.MaxDocuments+over) },
		"or objects": func(over int) string {
			return "apiVersion: v1\nkind: List\nitems:\n" + strings.Repeat("- 1\n", manifest.MaxDocuments+over)
		},
	} {
		if got := check(text(0)); got.Error != "" {
			t.Errorf("at the limit: %s", got.Error)
		}
		if got := check(text(1)); got.Verdict != report.Unchecked || !strings.Contains(got.Error, says) {
			t.Errorf("got %s %q, want %q", got.Verdict, got.Error, says)
		}
	}
}

func TestEachUseOfAValueCountsTowardsTheSize(t *testing.T) {
	got := validator.Validate(validator.Request{
		Files: files(plainJobSet + "#" + strings.Repeat(" $V", 100_000)), Values: map[string]string{"V": strings.Repeat("x", 100_000)},
	})
	if got.Verdict != report.Unchecked || !strings.Contains(got.Error, "limit of 256 MiB") {
		t.Errorf("got %s %q", got.Verdict, got.Error)
	}
}

func TestFindingsPastTheLimitAreCounted(t *testing.T) {
	got := check(plainJobSet + numbered("  bogus%d: 1\n", engine.MaxFindings+5))
	if len(got.Findings) != engine.MaxFindings || got.Omitted != 5 || got.Verdict != report.Rejected {
		t.Errorf("got %s with %d findings and %d omitted", got.Verdict, len(got.Findings), got.Omitted)
	}
}

func TestOutsizedQuantityIsNotComputed(t *testing.T) {
	for cpu, want := range map[string]report.Verdict{
		"1e999": report.OK, "1e1000": report.Unchecked, "1e99999999": report.Unchecked,
		strings.Repeat("1", 1000): report.OK, strings.Repeat("1", 1001): report.Unchecked,
	} {
		got := check(plainJobSet + "              resources: {requests: {cpu: 1}, limits: {cpu: '" + cpu + "'}}\n")
		listed := slices.ContainsFunc(got.NotChecked, func(n report.NotChecked) bool { return n.Line == 15 })
		if got.Verdict != want || listed != (want == report.Unchecked) {
			t.Errorf("%.12s: got %s %v", cpu, summary(got), got.NotChecked)
		}
	}
}

func TestCostlyCELIsStopped(t *testing.T) {
	// The rule's cost is a hundredth of the square of a note's length.
	crd := strings.Replace(sweepCRD, "goal: {type: string, enum: [min, max]}",
		`notes: {type: array, items: {type: string, x-kubernetes-validations: [{rule: "self.contains(self)"}]}}`, 1)
	for _, c := range []struct {
		notes, length int
		says          string
	}{{12, 9000, ""}, {1, 11_000, "cost limit"}, {13, 9000, "cost budget"}} {
		got := check(sweep+"spec: {trials: 4, notes: ["+strings.Repeat(strings.Repeat("x", c.length)+",", c.notes)+"]}", crd)
		if len(got.Findings) != min(1, len(c.says)) || c.says != "" && (got.Verdict != report.Rejected || !strings.Contains(got.Findings[0].Message, c.says)) {
			t.Errorf("%d notes of %d: got %v", c.notes, c.length, got.Findings)
		}
	}
}

func TestKubernetesErrorsPastTheLimitAreNotChecked(t *testing.T) {
	for ports, listed := range map[int]int{199: 0, 201: 1} {
		got := check(plainJobSet + "              ports:\n" + numbered("              - containerPort: 7%04d\n", ports))
		if got.Verdict != report.ChildrenFail || len(got.Findings) != min(ports, 200) || len(got.NotChecked) != listed {
			t.Errorf("%d ports: got %s with %d findings, and %v", ports, got.Verdict, len(got.Findings), got.NotChecked)
		}
	}
}

func TestOnlyTheFirstObjectsHaveTheirGapsPlaced(t *testing.T) {
	queued := strings.Replace(plainJobSet, "name: train\n", "name: train%d\n  labels: {kueue.x-k8s.io/queue-name: team}\n", 1)
	got := check(numbered("kind: Other%d\napiVersion: v1\n---\n", 499) + numbered(queued+"---\n", 2))
	for object, below := range map[int]int{499: 4, 500: 0} {
		if !slices.ContainsFunc(got.NotChecked, func(n report.NotChecked) bool { return n.Object == object && n.Line == got.Objects[object].Line+below }) {
			t.Errorf("object %d has no entry %d lines below its first: %v", object, below, got.NotChecked[499:])
		}
	}
}
