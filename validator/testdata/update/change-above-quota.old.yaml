apiVersion: v1
kind: Pod
metadata:
  name: train
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  containers:
  - name: main
    image: registry.example/train:1.0
    resources:
      requests: {cpu: 2}
