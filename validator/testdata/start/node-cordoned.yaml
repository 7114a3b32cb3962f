# check: never-starts complete
# A cordoned Node takes no Pod.
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1}
spec:
  unschedulable: true
status:
  allocatable: {cpu: 16, pods: 110}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Pod
metadata:
  name: notebook
spec: # want: no-node-fits "cordoned"
  containers:
  - name: main
    image: registry.example/train:1.0
