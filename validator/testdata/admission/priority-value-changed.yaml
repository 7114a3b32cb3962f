# check: rejected
# A class's value cannot change.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: batch
value: 20 # want: invalid-value "may not be changed"
