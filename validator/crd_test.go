package validator_test

import (
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

const sweepCRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sweeps.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Sweep, plural: sweeps}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [trials]
            x-kubernetes-validations:
            - rule: self.parallel <= self.trials
              message: parallel must not exceed trials
            properties:
              trials: {type: integer, minimum: 1}
              parallel: {type: integer, default: 4}
              goal: {type: string, enum: [min, max]}
`

const sweep = `apiVersion: example.com/v1
kind: Sweep
metadata:
  name: a
`

func TestCRDInTheInputChecksItsKind(t *testing.T) {
	for spec, want := range map[string]string{
		"{trials: 4}":             "ok",
		"{trials: 3}":             "rejected invalid-value:5",
		"{trials: 0}":             "rejected invalid-value:5 invalid-value:5",
		"{trials: four}":          "rejected wrong-type:5",
		"{trials: 4, gaol: min}":  "rejected unknown-field:5",
		"{trials: 4, goal: best}": "rejected unsupported-value:5",
		"{goal: min}":             "rejected required-field:5",
	} {
		if got := check(sweep+"spec: "+spec, sweepCRD); summary(got) != want {
			t.Errorf("%s: got %s, want %s", spec, summary(got), want)
		}
	}
}

func TestCRDTransitionRuleRunsOnUpdate(t *testing.T) {
	crd := strings.Replace(sweepCRD, "minimum: 1", `x-kubernetes-validations: [{rule: "self >= oldSelf", message: "trials may only grow"}]`, 1)
	got := validator.Validate(validator.Request{Files: files(sweep+"spec: {trials: 5}", crd), Old: files(sweep + "spec: {trials: 6}")})
	if summary(got) != "rejected invalid-value:5" || !strings.Contains(got.Findings[0].Message, "trials may only grow") {
		t.Errorf("got %v", got.Findings)
	}
}

func TestBrokenCRDIsNotAnErrorOfItsObjects(t *testing.T) {
	for old, broken := range map[string]string{"self.parallel <=": "self.parallel <=>", "served: true": "served: maybe"} {
		got := check(sweep+"spec: {trials: 3}", strings.Replace(sweepCRD, old, broken, 1))
		if len(got.Findings) > 0 || len(got.NotChecked) < 2 || got.Error != "" {
			t.Errorf("%s: got %s %v %s", broken, summary(got), got.NotChecked, got.Error)
		}
	}
}
