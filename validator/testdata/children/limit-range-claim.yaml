# check: children-fail
apiVersion: v1
kind: LimitRange
metadata:
  name: sizes
spec:
  limits:
  - type: PersistentVolumeClaim
    max: {storage: 5Gi}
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
          requests:
            storage: 10Gi # want: limit-range-refusal "allows at most 5Gi"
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
