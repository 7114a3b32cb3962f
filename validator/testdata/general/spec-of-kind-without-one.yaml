# check: rejected
# One slip, one finding.
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata:
  name: high
spec: # want: unknown-field "Move value up a level"
  value: 1000
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata:
  name: low
spec: # want: unknown-field "Move description and value up"
  value: 10
  description: Can wait.
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: spot
spec:
  spec: # want: unknown-field "Move nodeLabels up"
    nodeLabels:
      example.com/spot: "true"
