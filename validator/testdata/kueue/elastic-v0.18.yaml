# check: rejected kueue=v0.18
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: a
  annotations:
    kueue.x-k8s.io/elastic-job: "true"  # want: elastic-job-unsupported "v0.17 does not check"
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: b
  annotations:
    kueue.x-k8s.io/elastic-job: "True"
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: batch/v1
kind: Job
metadata:
  name: c
  annotations:
    kueue.x-k8s.io/elastic-job: "true"
    kueue.x-k8s.io/job-min-parallelism: "2"  # want: elastic-job-unsupported
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
---
apiVersion: batch/v1
kind: Job
metadata:
  name: d
  annotations:
    kueue.x-k8s.io/elastic-job: "true"
spec:
  parallelism: 4
  completions: 4
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/podset-preferred-topology: example.com/block  # want: elastic-job-unsupported
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
---
apiVersion: batch/v1
kind: Job
metadata:
  name: e
  annotations:
    kueue.x-k8s.io/elastic-job: "true"
spec:
  parallelism: 4
  completions: 4
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/podset-unconstrained-topology: "true"
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
