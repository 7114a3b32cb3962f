# check: ok
# Quotas of memory, beside one of CPU, where "m" is right.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: standard
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata:
  name: all
spec:
  resourceGroups:
  - coveredResources: [cpu, memory]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 500m
      - name: memory
        nominalQuota: 512m # want: memory-in-millibytes
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: pool
spec:
  cohortName: all
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, memory]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 500m
      - name: memory
        nominalQuota: 512m # want: memory-in-millibytes
        lendingLimit: 256m # want: memory-in-millibytes
        borrowingLimit: 128m # want: memory-in-millibytes
