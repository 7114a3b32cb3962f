# check: ok complete
# The class selects the Node, and tolerates its taint.
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1, example.com/pool: sandbox}
spec:
  taints:
  - {key: example.com/sandbox, effect: NoSchedule}
status:
  allocatable: {cpu: 16, pods: 110}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: gvisor
handler: runsc
scheduling:
  nodeSelector: {example.com/pool: sandbox}
  tolerations:
  - {key: example.com/sandbox, operator: Exists}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  template:
    spec:
      restartPolicy: Never
      runtimeClassName: gvisor
      containers:
      - name: main
        image: registry.example/train:1.0
