# check: ok
# What is in use never changes the verdict.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
  namespace: default
  uid: 6f1c2b1e-0d53-4a57-9c0e-3f1f4c7a9b21
  resourceVersion: "812"
  creationTimestamp: "2026-01-05T09:00:00Z"
spec:
  hard: {requests.cpu: "8"}
status:
  hard: {requests.cpu: "8"}
  used: {requests.cpu: "8"}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker # want: resource-quota-too-small "was in use"
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests: {cpu: 2}
