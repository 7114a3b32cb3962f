# check: rejected
# A BestEffort scope can count only Pods.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
spec:
  hard: {requests.cpu: 1}
  scopes: [BestEffort] # want: invalid-value
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train # not-checked: "was not applied"
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
