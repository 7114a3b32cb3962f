# check: children-fail
# With hostNetwork, a container port is a host port too.
apiVersion: v1
kind: Namespace
metadata:
  name: default
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  template:
    spec:
      restartPolicy: Never
      hostNetwork: true # want: pod-security-refusal "hostNetwork"
      containers:
      - name: main
        image: registry.example/train:1.0
        ports:
        - containerPort: 29500 # want: pod-security-refusal "hostPort"
