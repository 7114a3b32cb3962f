# check: ok kueue=v0.17
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  annotations:
    kueue.x-k8s.io/admission-gated-by: "budget"
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
