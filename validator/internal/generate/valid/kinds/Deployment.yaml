apiVersion: apps/v1
kind: Deployment
metadata:
  name: serve
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  replicas: 2
  selector: {matchLabels: {app: serve}}
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers:
      - name: main
        image: registry.example/train:1.0
        resources: {requests: {cpu: "6"}, limits: {example.com/gpu: "1"}}
