# check: never-starts complete
# The overhead tips it over.
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1}
status:
  allocatable: {cpu: 16, pods: 110}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: gvisor
handler: runsc
overhead:
  podFixed: {cpu: 250m}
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
        resources:
          requests: {cpu: 16} # want: no-node-fits "250m of overhead"
