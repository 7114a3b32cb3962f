# check: ok
# Pod-level resources free the containers from setting theirs.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
spec:
  hard: {requests.cpu: 8, limits.memory: 8Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  template:
    spec:
      restartPolicy: Never
      resources:
        requests: {cpu: 1}
      containers:
      - name: main
        image: registry.example/train:1.0
