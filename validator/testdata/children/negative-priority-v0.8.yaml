# check: ok jobset=v0.8
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: spare
value: -10
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker
    replicas: 2
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            priorityClassName: spare
            containers:
            - name: main
              image: registry.example/train:1.0
