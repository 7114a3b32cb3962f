# check: ok
# Only cpu and memory must be set, and the limits of a device are not counted.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
spec:
  hard: {requests.ephemeral-storage: 1Gi, limits.nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
        resources:
          limits: {nvidia.com/gpu: 2}
