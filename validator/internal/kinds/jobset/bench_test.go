package jobset_test

import (
	"fmt"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const sized = `apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  replicatedJobs:
  - name: worker
    replicas: %d
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              resources: {limits: {cpu: 8, memory: 64Gi, nvidia.com/gpu: 8}}
`

// BenchmarkReplicas shows that a billion replicas cost what two do.
func BenchmarkReplicas(b *testing.B) {
	for _, replicas := range []int{2, 1_000_000_000} {
		request := validator.Request{Files: []validator.File{{Name: "train.yaml", Text: fmt.Sprintf(sized, replicas)}}}
		b.Run(fmt.Sprint(replicas), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if got := validator.Validate(request); got.Verdict != report.OK {
					b.Fatal(got.Findings)
				}
			}
		})
	}
}
