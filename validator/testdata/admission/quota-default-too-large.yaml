# check: children-fail
# The default limit alone is above the quota.
apiVersion: v1
kind: LimitRange
metadata:
  name: sizes
spec:
  limits:
  - type: Container
    default: {cpu: 16}
    defaultRequest: {cpu: 1}
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
spec:
  hard: {limits.cpu: 8}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        template:
          spec:
            containers:
            - name: main # want: resource-quota-exceeded "takes 16"
              image: registry.example/train:1.0
