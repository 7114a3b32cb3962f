# check: ok
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  suspend: true
  template:
    metadata:
      annotations: {a: b}
    spec:
      restartPolicy: Never
      nodeSelector: {pool: b}
      tolerations:
      - operator: Exists
      containers:
      - name: main
        image: registry.example/train:1.0
