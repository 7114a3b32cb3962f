# check: children-fail
# The claim is larger than the quota.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
spec:
  hard: {requests.storage: 100Gi}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  volumeClaimPolicies:
  - templates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteMany]
        resources:
          requests: {storage: 1Ti} # want: resource-quota-exceeded "1Ti"
  replicatedJobs:
  - name: worker
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              volumeMounts:
              - {name: data, mountPath: /data}
