# check: rejected
apiVersion: batch/v1
kind: Job
metadata:
  generateName: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa # want: generated-name-invalid "which has 65 characters; the limit is 63"
spec:
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
