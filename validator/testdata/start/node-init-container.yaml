# check: never-starts complete
# An init container counts where it is larger.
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
  template:
    spec:
      restartPolicy: Never
      initContainers:
      - name: fetch
        image: registry.example/fetch:1.0
        resources:
          requests: {cpu: 20} # want: no-node-fits "asks for 20"
      containers:
      - name: main
        image: registry.example/train:1.0
        resources:
          requests: {cpu: 1}
