apiVersion: batch/v1
kind: Job
metadata:
  name: train
  uid: 0b6f2c1e-7d3a-4c55-9a10-5e8f6d2b4a77
  resourceVersion: "1042"
  creationTimestamp: "2026-01-05T09:00:00Z"
  labels:
    kueue.x-k8s.io/queue-name: a
spec:
  parallelism: 4
  completions: 4
  suspend: false
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
        resources: {requests: {cpu: 1}}
