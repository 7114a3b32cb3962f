# check: rejected
# Values above a billion are for the system classes.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: urgent
value: 2000000000 # want: invalid-value
