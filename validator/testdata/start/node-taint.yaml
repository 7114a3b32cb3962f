# check: never-starts complete
# The fix adds to the tolerations.
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1}
spec:
  taints:
  - {key: example.com/reserved, effect: NoSchedule}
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
      tolerations: # want: no-node-fits "example.com/reserved:NoSchedule"
      - {key: example.com/spot, operator: Exists}
      containers:
      - name: main
        image: registry.example/train:1.0
