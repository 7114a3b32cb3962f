# check: ok
# Keys in the wrong map, on the wrong level, and on the wrong kind.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: map
  labels:
    alpha.jobset.sigs.k8s.io/exclusive-topology: rack # want: metadata-key-misplaced "as an annotation of the JobSet, not as a label"
  annotations:
    kueue.x-k8s.io/max-exec-time-seconds: "60" # want: metadata-key-misplaced "Move it to metadata.labels"
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: level
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          metadata:
            labels:
              kueue.x-k8s.io/queue-name: team # want: metadata-key-misplaced "not as a label of the Pod template"
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: job-template
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      metadata:
        labels:
          alpha.jobset.sigs.k8s.io/exclusive-topology: rack # want: metadata-key-misplaced "as an annotation of the Job template"
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: kind
  annotations:
    kueue.x-k8s.io/job-min-parallelism: "1" # want: metadata-key-misplaced "only on a Job that it queues by itself"
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  labels:
    app: train
spec:
  template:
    metadata:
      labels:
        kueue.x-k8s.io/queue-name: team # want: metadata-key-misplaced "as a label of the Job"
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
---
# A Job without labels takes those of its Pod template.
apiVersion: batch/v1
kind: Job
metadata:
  name: inherits
spec:
  template:
    metadata:
      labels:
        kueue.x-k8s.io/queue-name: team
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
