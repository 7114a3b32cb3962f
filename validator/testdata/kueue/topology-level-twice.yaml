# check: rejected
apiVersion: kueue.x-k8s.io/v1beta1
kind: Topology
metadata:
  name: hall
spec:
  levels:
  - nodeLabel: example.com/rack
  - nodeLabel: example.com/rack  # want: topology-levels-invalid "twice"
