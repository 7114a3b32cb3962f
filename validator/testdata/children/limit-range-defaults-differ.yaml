# check: ok
# Either default may win, and the Pod is sound with both.
apiVersion: v1
kind: LimitRange
metadata:
  name: sizes
spec:
  limits:
  - type: Container
    default: {cpu: 1}
---
apiVersion: v1
kind: LimitRange
metadata:
  name: larger
spec:
  limits:
  - type: Container
    default: {cpu: 2}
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
            containers:
            - name: main
              image: registry.example/train:1.0
