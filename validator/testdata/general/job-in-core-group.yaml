# check: rejected
apiVersion: v1 # want: unknown-api-version "batch/v1"
kind: Job
metadata:
  name: a
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: a
