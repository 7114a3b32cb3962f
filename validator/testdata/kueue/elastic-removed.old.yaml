apiVersion: batch/v1
kind: Job
metadata:
  name: train
  annotations:
    kueue.x-k8s.io/elastic-job: "true"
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
