# check: ok
apiVersion: kueue.x-k8s.io/v1beta1
kind: ClusterQueue
metadata:
  name: pool
spec:
  namespaceSelector: {}
  cohort: research
  admissionChecks: [budget]
  flavorFungibility:
    whenCanBorrow: Borrow
    whenCanPreempt: Preempt
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
        borrowingLimit: 4
        lendingLimit: 0.5
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: ClusterQueue
metadata:
  name: b
spec:
  namespaceSelector: {}
  cohort: ""
  queueingStrategy: ""
  preemption:
    reclaimWithinCohort: ""
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: ClusterQueue
metadata:
  name: c
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
