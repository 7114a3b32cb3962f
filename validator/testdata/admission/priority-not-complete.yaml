# check: ok
# The cluster may have more classes than the input.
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
      priorityClassName: urgent # want: pod-priority-class-missing "Unless the cluster has it"
      containers:
      - name: main
        image: registry.example/train:1.0
