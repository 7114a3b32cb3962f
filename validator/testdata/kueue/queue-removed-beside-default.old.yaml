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
  labels:
    kueue.x-k8s.io/queue-name: default
    team: vision
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
        resources: {requests: {cpu: 1}}
