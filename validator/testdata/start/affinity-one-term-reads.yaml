# check: ok complete
# The other term matches.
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
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - {key: example.com/memory, operator: Lt, values: ["7.5"]} # want: affinity-not-a-number "this term"
            - matchExpressions:
              - {key: example.com/pool, operator: Exists}
      containers:
      - name: main
        image: registry.example/train:1.0
