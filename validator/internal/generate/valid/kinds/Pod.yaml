apiVersion: v1
kind: Pod
metadata:
  name: notebook
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  restartPolicy: Never
  containers:
  - name: main
    image: registry.example/train:1.0
    resources: {requests: {cpu: "6"}, limits: {example.com/gpu: "1"}}
---
apiVersion: v1
kind: Pod
metadata:
  name: driver
  labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: ring}
  annotations: {kueue.x-k8s.io/pod-group-total-count: "2"}
spec:
  restartPolicy: Never
  containers:
  - name: main
    image: registry.example/train:1.0
    resources: {requests: {cpu: "2"}}
---
apiVersion: v1
kind: Pod
metadata:
  name: worker
  labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: ring}
  annotations: {kueue.x-k8s.io/pod-group-total-count: "2"}
spec:
  restartPolicy: Never
  containers:
  - name: main
    image: registry.example/train:1.0
    resources: {requests: {cpu: "4"}}
