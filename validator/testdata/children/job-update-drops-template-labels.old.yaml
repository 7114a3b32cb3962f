apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  suspend: true
  template:
    metadata:
      labels:
        app: train
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
