package validator_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

// These inputs fail on some clusters and run on others, so no recording can stand for them.

func TestAnExportDoesNotShowThatAPolicyLacksItsParameters(t *testing.T) {
	written, err := os.ReadFile("testdata/admission/policy-parameters-missing.yaml")
	if err != nil {
		t.Fatal(err)
	}
	exported := strings.NewReplacer("kind: LimitRange", "kind: ConfigMap", "  name: house-rules\n", "  name: house-rules\n  resourceVersion: '7'\n").
		Replace(string(written))
	const another = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: kueue-manager-config, namespace: kueue-system, resourceVersion: '8'}\n"
	got := validator.Validate(validator.Request{Files: files(exported, another), Complete: true})
	if summary(got) != "ok" || !strings.Contains(fmt.Sprint(got.NotChecked), `ConfigMap "sizes" is not in the input`) {
		t.Errorf("got %s, and not checked: %v", summary(got), got.NotChecked)
	}
}

func TestTheTrainingOperatorsOwnMPIJobIsRefusedOnlyWithoutIt(t *testing.T) {
	request := validator.Request{Files: files("apiVersion: kubeflow.org/v1\nkind: MPIJob\nmetadata: {name: train}\n")}
	if got := summary(validator.Validate(request)); got != "not-checked unknown-api-version:1" {
		t.Errorf("with the Training Operator: %s", got)
	}
	request.Releases = map[string]string{"training-operator": "none"}
	if got := summary(validator.Validate(request)); got != "rejected unknown-api-version:1" {
		t.Errorf("without it: %s", got)
	}
}
