# check: children-fail
apiVersion: v1
kind: LimitRange
metadata:
  name: sizes
spec:
  limits:
  - type: Container
    default: {cpu: 2}
  - type: Pod
    max: {cpu: 3}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        template:
          spec:
            initContainers:
            - {name: proxy, image: "registry.example/proxy:1.0", restartPolicy: Always}
            containers: # want: limit-range-refusal "a cpu request of 4"
            - name: main
              image: registry.example/train:1.0
