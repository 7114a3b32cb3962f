# check: rejected
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: f0
spec:
  tolerations:
  - {effect: NoSchedule}  # want: flavor-toleration-invalid
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: f1
spec:
  tolerations:
  - {key: a, operator: exists}  # want: flavor-toleration-invalid
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: f2
spec:
  tolerations:
  - {key: a, operator: Exists, value: ""}  # want: flavor-toleration-invalid
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: f3
spec:
  tolerations:
  - {key: a, effect: ""}  # want: flavor-toleration-invalid
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: f4
spec:
  tolerations:
  - {key: a, tolerationSeconds: 5}  # want: flavor-toleration-invalid
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: f5
spec:
  tolerations:
  - {key: a b}  # want: flavor-toleration-invalid
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: f6
spec:
  tolerations:
  - {key: a, operator: Gt, value: "1"}  # want: flavor-toleration-invalid
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: fine
spec:
  tolerations:
  - {operator: Exists}
  - {key: "", operator: Equal}
  - {key: a, effect: NoExecute, tolerationSeconds: 5}
