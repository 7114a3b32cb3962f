# check: ok
# Slips in the name, in the domain, and in a fieldRef.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: name
  labels:
    kueue.x-k8s.io/queue_name: team # want: metadata-key-misspelt "kueue.x-k8s.io/queue-name"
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
  name: camel
  labels:
    kueue.x-k8s.io/queueName: team # want: metadata-key-misspelt "kueue.x-k8s.io/queue-name"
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
  name: short
  labels:
    kueue.x-k8s.io/queue: team # want: metadata-key-misspelt "kueue.x-k8s.io/queue-name"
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
  name: slash
  labels:
    kueue.x-k8s.io.queue-name: team # want: metadata-key-misspelt "kueue.x-k8s.io/queue-name"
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
  name: domain
  labels:
    kueue.k8s.io/queue-name: team # want: metadata-key-misspelt "kueue.x-k8s.io/queue-name"
spec:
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
  name: queue
  labels:
    queue.x-k8s.io/queue-name: team # want: metadata-key-misspelt "kueue.x-k8s.io/queue-name"
spec:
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
  name: alpha
  annotations:
    jobset.sigs.k8s.io/exclusive-topology: rack # want: metadata-key-misspelt "alpha.jobset.sigs.k8s.io/exclusive-topology"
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
  name: podset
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
            annotations:
              kueue.x-k8s.io/required-topology: rack # want: metadata-key-misspelt "podset-required-topology"
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: ref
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
              env:
              - name: RANK
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.annotations['jobset.x-k8s.io/job-index'] # want: metadata-key-misspelt "will be empty"
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: right-ref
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
              env:
              - name: RANK
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.annotations['jobset.sigs.k8s.io/job-index']
