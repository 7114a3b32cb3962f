# check: children-fail
# Without a queue, the API server is the first to look at the LimitRange.
apiVersion: v1
kind: LimitRange
metadata: {name: sizes}
spec:
  limits:
  - type: Container
    min: {cpu: 500m}
    default: {cpu: 2}
    defaultRequest: {cpu: 1}
    max: {cpu: 8}
    maxLimitRequestRatio: {cpu: 2}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: small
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
              resources:
                requests: {cpu: 100m} # want: pod-outside-limit-range "a min of 500m"
  - name: large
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
              resources:
                requests: {cpu: 8}
                limits: {cpu: 9} # want: pod-outside-limit-range "a max of 8"
  - name: bursty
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
              resources:
                requests: {cpu: 1}
                limits: {cpu: 3} # want: pod-outside-limit-range "a limit of 3 cpu for a request of 1"
  - name: unlimited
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
              resources:
                requests: {cpu: 3} # want: pod-outside-limit-range "above the limit of 2"
