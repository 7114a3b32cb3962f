# check: rejected
apiVersion: v1
kind: Pod
metadata:
  name: train
spec:
  containers: # want: pod-immutable "containers cannot gain or lose items"
  - name: main
    image: registry.example/train:1.0
  - name: second
    image: registry.example/train:1.0
