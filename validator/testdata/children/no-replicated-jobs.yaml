# check: ok
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec: # want: replicas-all-zero "no replicated job"
  failurePolicy:
    maxRestarts: 3
