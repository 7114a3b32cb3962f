# check: children-fail
# The sidecar and the overhead add to the container.
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: gvisor
handler: runsc
overhead:
  podFixed: {cpu: 250m}
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
spec:
  hard: {requests.cpu: 4}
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
      initContainers:
      - name: fetch
        image: registry.example/fetch:1.0
        restartPolicy: Always
        resources:
          requests: {cpu: 1}
      containers:
      - name: main
        image: registry.example/train:1.0
        resources:
          requests: {cpu: 3} # want: resource-quota-exceeded "4250m"
