package validator_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// BenchmarkGrowth checks inputs of 1, 10 and 100 times a size. Time and memory for each unit should stay level.
func BenchmarkGrowth(b *testing.B) {
	read := func(name string) string {
		text, err := os.ReadFile("testdata/speed/" + name)
		if err != nil {
			b.Fatal(err)
		}
		return string(text)
	}
	jobSet, queues := read("jobset.yaml"), read("queues.yaml")
	unqueued := strings.Replace(jobSet, "kueue.x-k8s.io/queue-name", "owner", 1)
	worker := jobSet[strings.Index(jobSet, "  - name: worker"):]
	for _, input := range []struct {
		name, head string
		unit       func(i string) string
	}{
		{"documents", queues, func(i string) string { return "---\n" + strings.ReplaceAll(jobSet, "train", "train"+i) }},
		{"replicated-jobs", unqueued, func(i string) string { return strings.Replace(worker, "worker", "worker"+i, 1) }},
		{"queues", "", func(i string) string { return "---\n" + strings.ReplaceAll(queues+"---\n"+jobSet, "team", "team"+i) }},
	} {
		for _, units := range []int{4, 40, 400} {
			var text strings.Builder
			text.WriteString(input.head)
			for i := range units {
				text.WriteString(input.unit(fmt.Sprint(i)))
			}
			b.Run(fmt.Sprintf("%s/%d", input.name, units), func(b *testing.B) {
				if got := check(text.String()); got.Verdict != report.OK {
					b.Fatal(summary(got), got.Error)
				}
				b.ReportAllocs()
				for b.Loop() {
					check(text.String())
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*units), "µs/unit")
			})
		}
	}
}
