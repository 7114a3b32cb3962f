# check: rejected
apiVersion: v1
kind: LimitRange
metadata:
  name: sizes
spec:
  limits:
  - type: Container
    max: {cpu: 4}
---
apiVersion: v1
kind: Pod
metadata:
  name: probe
spec:
  containers:
  - name: main
    image: registry.example/train:1.0
    resources:
      limits:
        cpu: 8 # want: limit-range-refusal "at most 4"
