# check: ok
apiVersion: v1
kind: LimitRange
metadata:
  name: sizes
spec:
  limits:
  - type: Container
    min: {memory: 64Mi}
    max: {cpu: 3}
    maxLimitRequestRatio: {cpu: 3}
  - type: Pod
    max: {cpu: 3}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: defaults
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: ratio
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests: {cpu: 100m, memory: 64Mi}
                limits: {cpu: 300m}
  - name: max
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                limits: {cpu: 3}
