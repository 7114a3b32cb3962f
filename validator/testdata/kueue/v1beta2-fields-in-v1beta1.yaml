# check: rejected
apiVersion: kueue.x-k8s.io/v1beta1
kind: ClusterQueue
metadata:
  name: pool
spec:
  namespaceSelector: {}
  cohortName: research  # want: kueue-version-field "Use cohort."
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
kind: ClusterQueue
metadata:
  name: b
spec:
  namespaceSelector: {}
  concurrentAdmissionPolicy:  # want: kueue-version-field "new in v1beta2"
    migration:
      mode: TryPreferredFlavors
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: MultiKueueCluster
metadata:
  name: east
spec:
  clusterSource:  # want: kueue-version-field
    kubeConfig:
      locationType: Secret
      location: east
