package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const largeCohort, smallCohort = 6400, 64

// timeCohort returns the time for each queue of checking so many in one cohort, each with a job.
// A small cohort is checked until as many queues are done: one check is so short that a single collection would decide its time.
func timeCohort(queues int) (timing, error) {
	var text strings.Builder
	text.WriteString("---\n{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: standard}}\n")
	for i := range queues {
		fmt.Fprintf(&text, `---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: q%[1]d}
spec:
  cohortName: all
  namespaceSelector: {}
  resourceGroups: [{coveredResources: [cpu], flavors: [{name: standard, resources: [{name: cpu, nominalQuota: 4}]}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: q%[1]d}
spec: {clusterQueue: q%[1]d}
---
apiVersion: batch/v1
kind: Job
metadata: {name: j%[1]d, labels: {kueue.x-k8s.io/queue-name: q%[1]d}}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: train, resources: {requests: {cpu: 8}}}]}}}
`, i)
	}
	start := time.Now()
	for range largeCohort / queues {
		got := validator.Validate(validator.Request{Files: []validator.File{{Text: text.String()}}, Complete: true})
		if got.Verdict != report.OK {
			return timing{}, fmt.Errorf("%d queues in a cohort: %s %s", queues, got.Verdict, got.Error)
		}
	}
	return timing{milliseconds: time.Since(start).Seconds() * 1000 / largeCohort}, nil
}
