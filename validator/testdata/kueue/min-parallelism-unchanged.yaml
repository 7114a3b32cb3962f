# check: ok
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  annotations:
    kueue.x-k8s.io/job-min-parallelism: "3"
spec:
  parallelism: 2
  suspend: true
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
