# check: children-fail
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  volumeClaimPolicies:
  - templates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteMany, RWX] # want: unsupported-value
        storageClassName: Fast_SSD # want: invalid-name
        resources: {requests: {storage: "0"}} # want: invalid-value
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
