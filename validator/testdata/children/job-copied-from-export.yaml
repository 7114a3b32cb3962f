# check: rejected
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  selector: # want: job-selector "Kubernetes generates a Job's selector"
    matchLabels:
      batch.kubernetes.io/controller-uid: abc
  template:
    metadata:
      labels:
        batch.kubernetes.io/controller-uid: abc
        controller-uid: abc
        job-name: old
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
