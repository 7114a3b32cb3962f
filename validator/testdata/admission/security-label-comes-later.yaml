# check: ok
# The Pod exists before the label does.
apiVersion: v1
kind: Pod
metadata:
  name: notebook
spec:
  hostPID: true # want: pod-security-refusal "once the whole file"
  containers:
  - name: main
    image: registry.example/train:1.0
---
apiVersion: v1
kind: Namespace
metadata:
  name: default
  labels:
    pod-security.kubernetes.io/enforce: baseline
