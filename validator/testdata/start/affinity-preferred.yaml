# check: ok complete
# With one Node, the scheduler scores nothing.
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
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 1
            preference:
              matchExpressions:
              - {key: example.com/memory, operator: Gt, values: [40Gi]} # want: affinity-not-a-number "more than one Node"
      containers:
      - name: main
        image: registry.example/train:1.0
