# check: ok complete
# Another scheduler may have other rules.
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
      schedulerName: volcano
      containers:
      - name: main
        image: registry.example/train:1.0
        resources:
          requests: {cpu: 32} # want: no-node-fits "unless another controller or scheduler"
