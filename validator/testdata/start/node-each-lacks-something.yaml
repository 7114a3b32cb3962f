# check: never-starts complete
# The large Node is in another pool.
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1, example.com/pool: compute}
status:
  allocatable: {cpu: 4, pods: 110}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: n2
  labels: {kubernetes.io/hostname: n2, example.com/pool: system}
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
      nodeSelector: {example.com/pool: compute}
      containers:
      - name: main
        image: registry.example/train:1.0
        resources:
          requests: {cpu: 8} # want: no-node-fits "but only 4 cpu"
