# check: rejected jobset=v0.11
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
  failurePolicy:
    restartStrategy: InPlaceRestart # want: feature-gate-off
