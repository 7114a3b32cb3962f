# check: rejected
# A schema's regular expression is put in words.
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: team
spec:
  clusterQueue: Pool # want: invalid-name "lower-case letters, digits, hyphens and dots"
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata:
  name: racks
spec:
  levels:
  - nodeLabel: my rack # want: invalid-value "an optional lower-case domain"
