# check: rejected
apiVersion: batch/v1
kind: Job
metadata: # want: invalid-name
  labels: {a: b}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
