# check: never-starts complete
# The message says what the Nodes have.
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
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution: # want: no-node-fits "they have \"compute\""
            nodeSelectorTerms:
            - matchExpressions:
              - {key: example.com/pool, operator: NotIn, values: [compute]}
      containers:
      - name: main
        image: registry.example/train:1.0
