# check: children-fail
# The annotation counts as the field does.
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
    metadata:
      annotations:
        container.apparmor.security.beta.kubernetes.io/main: unconfined # want: pod-security-refusal "AppArmor"
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
