# check: children-fail
# The JobSet's headless Service is refused, and it creates no Job without it.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
spec:
  hard: {services: 0}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train # want: resource-quota-exceeded "no Service"
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
