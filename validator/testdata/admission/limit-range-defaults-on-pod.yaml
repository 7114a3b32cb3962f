# check: rejected
# Only containers get defaults.
apiVersion: v1
kind: LimitRange
metadata:
  name: sizes
spec:
  limits:
  - type: Pod
    default: {cpu: 1} # want: limit-range-invalid "Only an item of type Container"
