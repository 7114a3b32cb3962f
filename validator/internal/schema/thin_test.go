package schema

import (
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

func TestWrongValuesPastTheLimitAreSaidToBeUnchecked(t *testing.T) {
	jobSet := OfRelease(release.JobSet.Default()).Find("jobset.x-k8s.io/v1alpha2", "JobSet")
	for _, wrong := range []int{mostRefusals - 1, 4 * mostRefusals} {
		var names []any
		for i := range wrong {
			names = append(names, int64(i))
		}
		job := map[string]any{"name": "a", "template": map[string]any{"metadata": map[string]any{"finalizers": names}}}
		object := map[string]any{"spec": map[string]any{"replicatedJobs": []any{job}}}

		errs, err := jobSet.Validate(object, nil)
		if len(errs) != min(wrong, mostRefusals) || (err != nil) != (wrong > mostRefusals) {
			t.Errorf("%d wrong values gave %d errors and %v", wrong, len(errs), err)
		}
		for _, e := range errs {
			if !strings.Contains(e.Detail, "must be of type string") {
				t.Errorf("cutting made an error: %v", e)
			}
		}
		if errs, _ := jobSet.Validate(object, object); len(errs) > 0 {
			t.Errorf("an unchanged object with %d wrong values was refused: %v", wrong, errs[0])
		}
	}
}
