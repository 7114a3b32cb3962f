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
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
        borrowingLimit: 4
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: LocalQueue
metadata:
  name: team
spec:
  clusterQueue: pool
