# check: ok
# The queue as an annotation, on each kind that Kueue queues.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  labels:
    team: vision
  annotations:
    kueue.x-k8s.io/queue-name: team # want: queue-name-annotation "the JobSet does not wait"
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
  annotations:
    kueue.x-k8s.io/queue-name: team # want: queue-name-annotation "the Job does not wait"
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
---
apiVersion: v1
kind: Pod
metadata:
  name: train
  annotations:
    kueue.x-k8s.io/queue-name: team # want: queue-name-annotation
spec:
  containers:
  - name: main
    image: registry.example/train:1.0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: both
  labels:
    kueue.x-k8s.io/queue-name: team
  annotations:
    kueue.x-k8s.io/queue-name: team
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
