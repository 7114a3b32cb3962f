# check: rejected
apiVersion: v1
kind: Pod
metadata:
  name: train
spec: # want: pod-immutable "An update may add tolerations to a"
  containers:
  - name: main
    image: registry.example/train:1.0
    resources: {limits: {cpu: 2}} # want: pod-immutable "limits.cpu cannot change in a Pod that"
