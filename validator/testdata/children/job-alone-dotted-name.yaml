# check: rejected
apiVersion: batch/v1
kind: Job
metadata:
  name: llama-3.1 # want: generated-name-invalid "which may not hold a dot"
spec:
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
