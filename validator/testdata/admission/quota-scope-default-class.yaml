# check: children-fail
# The global default puts the Pod in the scope.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: batch
value: 10
globalDefault: true
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
spec:
  hard: {requests.cpu: 1}
  scopeSelector:
    matchExpressions:
    - {scopeName: PriorityClass, operator: In, values: [batch]}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
        resources:
          requests: {cpu: 2} # want: resource-quota-exceeded "takes 2"
