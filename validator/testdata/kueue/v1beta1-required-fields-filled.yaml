# check: never-admitted
apiVersion: kueue.x-k8s.io/v1beta1
kind: ClusterQueue
metadata:
  name: pool
spec:
  namespaceSelector: {}
  admissionChecksStrategy:
    admissionChecks:
    - onFlavors: [standard]  # want: admission-check-missing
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
  name: b
spec:
  namespaceSelector: {}
  admissionScope: {}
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
  admissionChecks: [budget]
  admissionChecksStrategy:  # want: admission-checks-overridden
    admissionChecks:
    - onFlavors: [gone]
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
