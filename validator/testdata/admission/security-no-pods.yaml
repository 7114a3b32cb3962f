# check: ok
# A Deployment without replicas has no Pod to refuse.
apiVersion: v1
kind: Namespace
metadata:
  name: default
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: serve
spec:
  replicas: 0
  selector:
    matchLabels: {app: serve}
  template:
    metadata:
      labels: {app: serve}
    spec:
      hostIPC: true
      containers:
      - name: main
        image: registry.example/train:1.0
