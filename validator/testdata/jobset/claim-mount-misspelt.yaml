# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  volumeClaimPolicies:
  - templates:
    - metadata:
        name: data # want: claim-not-mounted "One mounts \"dta\""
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
              volumeMounts:
              - {name: dta, mountPath: /data}
