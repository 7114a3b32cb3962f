# check: rejected
apiVersion: batch/v1
kind: Job
metadata:
  name: My_Job # want: invalid-name
spec:
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
