# check: rejected
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: pool
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
  - coveredResources: [memory]
    flavors:
    - name: standard  # want: resource-group-duplicate "Flavor"
      resources:
      - name: memory
        nominalQuota: 1Gi
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: b
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, cpu]  # want: resource-group-duplicate "twice"
    flavors:
    - name: a
      resources:
      - name: cpu
        nominalQuota: 1
      - name: memory
        nominalQuota: 1Gi
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: c
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: a
      resources:
      - name: cpu
        nominalQuota: 1
    - name: a  # want: duplicate-entry
      resources:
      - name: cpu
        nominalQuota: 1
