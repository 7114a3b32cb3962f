package quota

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

func TestAmountsAreShownInTheQuotasUnit(t *testing.T) {
	const gpu = "nvidia.com/gpu"
	for _, c := range []struct {
		name                corev1.ResourceName
		amount, quota, want string
	}{
		{"memory", "11237418240", "8Gi", "10.47Gi"},
		{"memory", "11237418240", "8G", "11.24G"},
		{"memory", "11237418240", "0", "10.47Gi"},
		{"memory", "10737418241", "10Gi", "10.01Gi"},
		{"memory", "2Ti", "500Gi", "2048Gi"},
		{"memory", "1536Mi", "2Gi", "1.5Gi"},
		{"memory", "16Gi", "1Ti", "16Gi"},
		{"memory", "0", "1Ti", "0"},
		{"cpu", "409600", "1000", "409600"},
		{"cpu", "409600", "0", "409600"},
		{"cpu", "8001m", "8", "8.001"},
		{"cpu", "500m", "8", "500m"},
		{"cpu", "2", "1500m", "2000m"},
		{gpu, "409600", "4000", "409600"},
		{gpu, "409600", "0", "409600"},
		{"example.com/gpu-memory", "81920Mi", "40Gi", "80Gi"},
	} {
		if got := AmountOf(c.name, resource.MustParse(c.amount)).FormatLike(c.name, resource.MustParse(c.quota)); got != c.want {
			t.Errorf("%s %s beside %s is %s, want %s", c.amount, c.name, c.quota, got, c.want)
		}
	}
}
