# check: rejected
# One mistake has one finding, though the server fills in two more amounts.
apiVersion: v1
kind: LimitRange
metadata:
  name: sizes
spec:
  limits:
  - type: Container
    min: {cpu: 8} # want: limit-range-invalid "contradict"
    max: {cpu: 4}
