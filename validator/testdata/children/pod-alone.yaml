# check: rejected
apiVersion: v1
kind: Pod
metadata:
  name: train
spec:
  serviceAccountName: runner
  overhead: {cpu: 1} # want: pod-field-set-by-cluster "A cluster sets a Pod's overhead from"
  ephemeralContainers: # want: pod-field-conflict "Kubernetes does not allow ephemeralContainers"
  - {name: debug, image: x}
  containers:
  - name: main
    image: registry.example/train:1.0
    resources: {limits: {gpu: 1}} # want: resource-name "\"gpu\" is not a resource that a container"
