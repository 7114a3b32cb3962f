# check: rejected
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  suspend: true
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: b}
      containers:
      - name: main
        image: registry.example/train:1.0
        command: [b] # want: job-immutable "command[0] cannot change in a Job that"
