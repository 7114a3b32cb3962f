# check: children-fail
# No Pod without requests is allowed.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
spec:
  hard: {pods: 0}
  scopes: [BestEffort]
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: driver
    template:
      spec:
        template: # want: resource-quota-exceeded "no Pod can be created"
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: worker
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests: {cpu: 1}
