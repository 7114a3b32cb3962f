# check: rejected
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:2 # want: job-immutable "image cannot change in a Job that exists"
