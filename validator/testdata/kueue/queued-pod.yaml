# check: ok
apiVersion: v1
kind: Pod
metadata:
  name: train
  labels:
    kueue.x-k8s.io/queue-name: team  # not-checked: "LocalQueue"
spec:
  restartPolicy: Never
  containers:
  - name: main
    image: registry.example/train:1.0
