# check: never-starts complete
# The fix offers the value that the Nodes have.
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1, example.com/pool: compute}
status:
  allocatable: {cpu: 16, pods: 110}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {example.com/pool: computer} # want: no-node-fits "only \"compute\""
      containers:
      - name: main
        image: registry.example/train:1.0
