# check: rejected
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: a
spec:
  nodeLabels:
    example.com/gpu: a100 80gb  # want: flavor-node-labels
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: ResourceFlavor
metadata:
  name: b
spec:
  topologyName: hall  # want: flavor-node-labels
  nodeLabels: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: c
spec:
  nodeTaints:
  - {effect: NoSchedule}  # want: flavor-taint-invalid "no key"
  - {key: a, effect: NoSchedul}  # want: flavor-taint-invalid "Did you mean"
  - {key: b, value: a b, effect: NoExecute}  # want: flavor-taint-invalid
  - {key: c, effect: NoSchedule}
  - {key: c, effect: NoExecute}
  - {key: c, value: other, effect: NoSchedule}  # want: flavor-taint-invalid "earlier taint"
