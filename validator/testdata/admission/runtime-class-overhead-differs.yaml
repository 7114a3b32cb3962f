# check: rejected
# An overhead that is written must equal that of the class.
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: gvisor
handler: runsc
overhead:
  podFixed: {cpu: 250m}
---
apiVersion: v1
kind: Pod
metadata:
  name: notebook
spec:
  runtimeClassName: gvisor
  overhead: {cpu: 100m} # want: pod-field-set-by-cluster "not that of RuntimeClass"
  containers:
  - name: main
    image: registry.example/train:1.0
