# check: rejected
# A count of 0 forbids the kind.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
spec:
  hard: {count/jobs.batch: 0}
---
apiVersion: batch/v1
kind: Job # want: resource-quota-exceeded "no Job can be created"
metadata:
  name: train
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
