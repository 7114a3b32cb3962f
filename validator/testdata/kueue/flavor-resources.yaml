# check: rejected
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: pool
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, memory]
    flavors:
    - name: a
      resources:
      - name: memory  # want: flavor-resources-mismatch "same order"
        nominalQuota: 1Gi
      - name: cpu
        nominalQuota: 1
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: b
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, memory]
    flavors:
    - name: a
      resources:
      - name: cpu
        nominalQuota: 1
      - name: memory
        nominalQuota: 1Gi
    - name: b
      resources:
      - name: memory  # want: flavor-resources-mismatch
        nominalQuota: 1Gi
      - name: cpu
        nominalQuota: 1
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: ClusterQueue
metadata:
  name: c
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, memory]
    flavors:
    - name: a
      resources:  # want: flavor-resources-mismatch "no quota for \"cpu\""
      - name: memory
        nominalQuota: 1Gi
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: d
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: a
      resources:
      - name: cpu
        nominalQuota: 1
      - name: pods  # want: flavor-resources-mismatch "does not list"
        nominalQuota: 1
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata:
  name: e
spec:
  resourceGroups:
  - coveredResources: [cpu, nvidia.com/gpu]
    flavors:
    - name: a
      resources:
      - name: cpu
        nominalQuota: 1
      - name: nvidia.com/gpus  # want: flavor-resources-mismatch
        nominalQuota: 1
