# check: children-fail
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: llama-3.1 # want: generated-name-invalid "which may not hold a dot"
spec: {} # want: replicas-all-zero
