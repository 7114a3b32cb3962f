# check: rejected
apiVersion: kueue.x-k8s.io/v1beta2
kind: MultiKueueCluster
metadata:
  name: east
spec:
  clusterSource: {}  # want: multikueue-cluster-source
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: MultiKueueConfig
metadata:
  name: workers
spec:
  clusters:
  - east
  - east  # want: multikueue-cluster-duplicate
