package schema

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

func TestAChangeBesideAWrongTypeAlwaysGivesTheSameErrors(t *testing.T) {
	jobSet := OfRelease(release.JobSet.Default()).Find("jobset.x-k8s.io/v1alpha2", "JobSet")
	withNetwork := func(subdomain string, enabled any) map[string]any {
		return map[string]any{"spec": map[string]any{"network": map[string]any{"subdomain": subdomain, "enableDNSHostnames": enabled}}}
	}
	for range 100 {
		errs, err := jobSet.Validate(withNetwork("b", "yes"), withNetwork("a", true))
		if err != nil || len(errs) != 1 || errs[0].Type != field.ErrorTypeTypeInvalid {
			t.Fatalf("got %v, %v; want the wrong type alone", errs, err)
		}
	}
}
