# check: rejected
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: b} # want: job-immutable "nodeSelector.pool cannot change in"
      containers:
      - name: main
        image: registry.example/train:1.0
        resources: {limits: {memory: 1024Mi}}
