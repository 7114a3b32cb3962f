# check: children-fail
# The level holds for the Pods of any kind.
apiVersion: v1
kind: Namespace
metadata:
  name: default
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: torch
spec:
  pytorchReplicaSpecs:
    Worker:
      replicas: 2
      template:
        spec:
          containers:
          - name: pytorch # want: pod-security-refusal "lacking"
            image: registry.example/train:1.0
