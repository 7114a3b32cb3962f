# check: rejected jobset=v0.10
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  volumeClaimPolicies: # want: unknown-field
  - templates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteMany]
        resources: {requests: {storage: 1Gi}}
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
