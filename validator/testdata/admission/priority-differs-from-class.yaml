# check: children-fail
# The class decides the priority and the preemption policy.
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
      priorityClassName: batch
      priority: 20 # want: pod-field-set-by-cluster "gives 10"
      preemptionPolicy: Never # want: pod-field-set-by-cluster "gives PreemptLowerPriority"
      containers:
      - name: main
        image: registry.example/train:1.0
