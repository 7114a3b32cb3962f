package validator_test

import (
	"slices"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

type explainTally struct{ messages, firstThree int }

func (tally *explainTally) add(t *testing.T, r recording.Recorded) {
	t.Helper()
	comparison := recording.Compare(r)
	// Where the engine reports no error on purpose, as for a queue that may be in another file, there is no rule to lead to.
	if len(comparison.Errors()) == 0 {
		return
	}
	for _, message := range r.Entry.Messages() {
		if tally.messages++; comparison.Explains(message) {
			tally.firstThree++
		} else {
			t.Logf("%s: %s is not among the first three for: %s", r.Name, comparison.Errors()[0].Rule, message)
		}
	}
}

// With -v, TestExplainRecordedMessages prints each miss, and the counts.
func TestExplainRecordedMessages(t *testing.T) {
	suites, err := recording.Suites("..")
	if err != nil {
		t.Fatal(err)
	}
	var tally explainTally
	for _, suite := range suites {
		if suite.Generated {
			continue
		}
		recorded, _, err := suite.Load()
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range recorded {
			if r.Entry.Verdict != report.OK && len(r.Entry.Messages()) > 0 {
				tally.add(t, r)
			}
		}
	}
	t.Logf("%+v", tally)
	if tally.messages == 0 || 100*tally.firstThree < 95*tally.messages {
		t.Errorf("%d of %d messages lead to a rule that the engine reports; want 95%%", tally.firstThree, tally.messages)
	}
}

func TestExplainRanksRulesThatShareAMessage(t *testing.T) {
	const badName = `metadata.name: Invalid value: "Train": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters`
	const badLabel = `metadata.labels: Invalid value: "team a": a valid label must be an empty string or consist of alphanumeric characters`
	for message, want := range map[string][]string{
		`The JobSet "Train" is invalid: ` + badName:             {"child-name-invalid", "invalid-name"},
		`JobSet.jobset.x-k8s.io "Train" is invalid: ` + badName: {"child-name-invalid", "invalid-name"},
		`The LocalQueue "Train" is invalid: ` + badName:         {"invalid-name"},
		`Job.batch "b" is invalid: ` + badLabel:                 {"invalid-label", "queue-name-invalid"},
	} {
		var got []string
		for _, match := range validator.Explain(message, "") {
			got = append(got, match.Rule)
		}
		if got = got[:min(len(got), len(want))]; !slices.Equal(got, want) {
			t.Errorf("%s leads to %v, want %v", message, got, want)
		}
	}
}

func TestExplainKnowsAFailedPatchAndANameInASchema(t *testing.T) {
	for message, want := range map[string]string{
		`The request is invalid: patch: Invalid value: "map[spec:map[template:[]]]": cannot restore struct from: slice`:        "wrong-type",
		`The request is invalid: patch: Invalid value: "map[metadata:map[labels:map[a:1]]]": cannot convert int64 to string`:   "wrong-type",
		`error when creating patch: map: map[image:train:1.0] does not contain declared merge key: name`:                       "required-field",
		`spec.clusterQueue: Invalid value: "pool_b": spec.clusterQueue in body should match '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'`: "invalid-name",
	} {
		if got := validator.Explain(message, ""); len(got) == 0 || got[0].Rule != want {
			t.Errorf("%s: got %v, want %s first", message, got, want)
		}
	}
}

func TestExplainCallsOtherErrorsUnknown(t *testing.T) {
	for _, message := range []string{
		"The connection to the server localhost:8080 was refused - did you specify the right host or port?",
		"error: You must be logged in to the server (Unauthorized)",
		`Error from server (NotFound): pods "web" not found`,
		`Back-off pulling image "registry.example/train:1.0"`,
		"RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB",
		"panic: runtime error: invalid memory address or nil pointer dereference",
		"jobset.jobset.x-k8s.io/train created",
	} {
		if matches := validator.Explain(message, ""); len(matches) > 0 {
			t.Errorf("%q leads to %s", message, matches[0].Rule)
		}
	}
}

func TestNoFixtureLooksLikeAMessage(t *testing.T) {
	for _, c := range fixtures(t) {
		if validator.LooksLikeMessage(c.Text()) {
			t.Errorf("%s is taken for a message", c.Name)
		}
	}
}
