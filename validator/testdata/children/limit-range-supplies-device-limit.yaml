# check: ok
apiVersion: v1
kind: LimitRange
metadata:
  name: sizes
spec:
  limits:
  - type: Container
    default: {nvidia.com/gpu: 1}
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
      requests:
        nvidia.com/gpu: 1
