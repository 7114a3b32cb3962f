apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: pool
  uid: 0b6f2c1e-7d3a-4c55-9a10-5e8f6d2b4a77
  resourceVersion: "1042"
  creationTimestamp: "2026-01-05T09:00:00Z"
spec:
  namespaceSelector: {}
  admissionChecksStrategy:
    admissionChecks:
    - name: provision
      onFlavors: [gone]
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
