package objectwebhook

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// The totals take hundreds of lines to reach, which is too many for a fixture.
func TestClusterQueueTotals(t *testing.T) {
	for _, c := range []struct {
		flavors, resources int
		want               string
	}{
		{256, 256, ""},
		{257, 256, "257 flavors"},
		{256, 257, "257 resources"},
	} {
		groups := make([]api.ResourceGroup, 8)
		for i := range c.flavors {
			groups[i%8].Flavors = append(groups[i%8].Flavors, api.FlavorQuotas{})
		}
		for i := range c.resources {
			groups[i%8].CoveredResources = append(groups[i%8].CoveredResources, corev1.ResourceCPU)
		}
		queue := rule.NewObject(&manifest.Object{})
		result := rule.NewResult(queue, nil)
		p := result.Pass(&rule.Input{}, queue, rule.Apply)
		p.View = &api.ClusterQueue{Spec: api.ClusterQueueSpec{ResourceGroups: groups}}
		resourceGroupsTooLarge.Check(p)
		var got string
		for _, f := range result.Findings {
			got += f.Message
		}
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%d flavors and %d resources: got %q, want %q", c.flavors, c.resources, got, c.want)
		}
	}
}
