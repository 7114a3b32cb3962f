# check: children-fail
# An init container must set the amounts too.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
spec:
  hard: {cpu: 8, memory: 8Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  template:
    spec:
      restartPolicy: Never
      initContainers:
      - name: fetch # want: resource-quota-needs-amounts "\"fetch\""
        image: registry.example/fetch:1.0
      containers:
      - name: main
        image: registry.example/train:1.0
        resources:
          requests: {cpu: 1, memory: 1Gi}
