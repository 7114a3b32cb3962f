# check: ok complete
# Whoever resumes the Job may change where it goes.
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1}
status:
  allocatable: {cpu: 16, pods: 110}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  suspend: true
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {example.com/pool: compute} # want: no-node-fits "unless another controller or scheduler"
      containers:
      - name: main
        image: registry.example/train:1.0
