# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  volumeClaimPolicies:
  - templates:
    - metadata:
        name: data # want: claim-not-mounted "Add a volumeMount"
      spec:
        accessModes: [ReadWriteMany]
        resources: {requests: {storage: 10Gi}}
  replicatedJobs:
  - name: worker
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              comand: [train] # want: unknown-field
