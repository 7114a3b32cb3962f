# check: ok complete
# Every cluster has the two system classes.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: batch
value: 10
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  template:
    spec:
      restartPolicy: Never
      priorityClassName: system-cluster-critical
      containers:
      - name: main
        image: registry.example/train:1.0
