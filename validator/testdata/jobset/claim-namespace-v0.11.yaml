# check: rejected jobset=v0.11
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  volumeClaimPolicies:
  - templates:
    - metadata:
        name: data
        namespace: default # want: claim-namespace
      spec:
        accessModes: [ReadWriteMany]
        resources:
          requests:
            storage: 10Gi
  replicatedJobs:
  - name: worker
    replicas: 2
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              volumeMounts:
              - name: data
                mountPath: /data
