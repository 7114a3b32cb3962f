# check: ok
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: pool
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
        nominalQuota: 32
