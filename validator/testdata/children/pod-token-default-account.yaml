# check: ok
apiVersion: v1
kind: Pod
metadata:
  name: train
spec:
  containers:
  - name: main
    image: registry.example/train:1.0
  volumes:
  - name: token
    projected:
      sources:
      - serviceAccountToken: {path: token}
