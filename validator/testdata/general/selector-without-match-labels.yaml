# check: rejected
# Labels written straight into a selector.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: pool
spec:
  namespaceSelector:
    team: vision # want: unknown-field "under matchLabels"
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: named
spec:
  namespaceSelector:
    kubernetes.io/metadata.name: vision # want: unknown-field "under matchLabels"
