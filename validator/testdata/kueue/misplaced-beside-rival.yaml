# check: ok
# Moving either as it stands would make a conflict.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  annotations:
    kueue.x-k8s.io/podset-preferred-topology: example.com/block # want: topology-annotation-misplaced "allows only one of the two there"
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-required-topology: example.com/rack
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: both
  annotations:
    kueue.x-k8s.io/podset-required-topology: example.com/rack # want: topology-annotation-misplaced "only one of it and podset-preferred"
    kueue.x-k8s.io/podset-preferred-topology: example.com/block # want: topology-annotation-misplaced "only one of it and podset-required"
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
