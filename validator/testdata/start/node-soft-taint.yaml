# check: ok complete
# PreferNoSchedule keeps no Pod away.
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1}
spec:
  taints:
  - {key: example.com/reserved, effect: PreferNoSchedule}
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
      containers:
      - name: main
        image: registry.example/train:1.0
