apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: store
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  replicas: 3
  serviceName: store
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers:
      - name: main
        image: registry.example/train:1.0
        resources: {requests: {cpu: "2"}}
  volumeClaimTemplates:
  - metadata: {name: data}
    spec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 1Gi}}
