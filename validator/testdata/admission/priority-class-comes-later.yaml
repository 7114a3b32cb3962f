# check: rejected complete
# kubectl tries once.
apiVersion: v1
kind: Pod
metadata:
  name: notebook
spec:
  priorityClassName: batch # want: pod-priority-class-missing "comes later"
  containers:
  - name: main
    image: registry.example/train:1.0
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: batch
value: 10
