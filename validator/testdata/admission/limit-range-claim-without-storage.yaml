# check: rejected
# An item for claims must bound their storage.
apiVersion: v1
kind: LimitRange
metadata:
  name: sizes
spec:
  limits:
  - type: PersistentVolumeClaim # want: limit-range-invalid "needs storage"
    max: {cpu: 4}
