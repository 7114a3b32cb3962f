# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  volumeClaimPolicies:
  - templates: # want: reapply-drops-defaults "whenDeleted"
    - metadata: # want: reapply-drops-defaults "status: {}"
        name: data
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
        completionMode: Indexed
        template:
          spec:
            restartPolicy: OnFailure
            containers:
            - name: main
              image: registry.example/train:1.0
              volumeMounts:
              - name: data
                mountPath: /data
