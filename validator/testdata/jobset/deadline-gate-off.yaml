# check: rejected jobset=v0.13
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  activeDeadlineSeconds: 60 # want: feature-gate-off "JobSetActiveDeadlineSeconds"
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
