# check: rejected
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: default
spec:
  clusterQueue: pool
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  labels:  # want: queue-name-immutable "LocalQueue named"
    team: vision
spec:
  parallelism: 4
  completions: 4
  suspend: true
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
        resources: {requests: {cpu: 1}}
