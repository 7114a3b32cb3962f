# check: children-fail
apiVersion: v1
kind: LimitRange
metadata:
  name: sizes
spec:
  limits:
  - type: Container
    min: {memory: 64Mi}
    max: {cpu: 4}
    default: {cpu: 1}
    maxLimitRequestRatio: {cpu: 3}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: default
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests:
                  cpu: 2 # want: limit-range-refusal "a cpu limit of 1"
  - name: max
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests: {cpu: 4}
                limits:
                  cpu: 8 # want: limit-range-refusal "a limit of at most 4"
  - name: min
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests:
                  memory: 1Mi # want: limit-range-refusal "at least 64Mi"
  - name: ratio
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests: {cpu: 1}
                limits:
                  cpu: 4 # want: limit-range-refusal "3 times the request"
