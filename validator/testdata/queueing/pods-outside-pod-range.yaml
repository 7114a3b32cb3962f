# check: children-fail
# A Pod item bounds the sum of the limits, and needs one.
apiVersion: v1
kind: LimitRange
metadata: {name: sizes}
spec:
  limits:
  - type: Pod
    max: {cpu: 4}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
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
                requests: {cpu: 1} # want: pod-outside-limit-range "has no limit on cpu"
  - name: proxied
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            restartPolicy: Never
            initContainers:
            - {name: proxy, image: registry.example/proxy:1.0, restartPolicy: Always, resources: {limits: {cpu: 1}}}
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                limits: {cpu: 4} # want: pod-outside-limit-range "a limit of 5 cpu"
