# check: rejected gates=RejectUpdatesToCQWithInvalidOnFlavors=true
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: pool
spec:
  namespaceSelector: {}
  admissionChecksStrategy:
    admissionChecks:
    - name: provision
      onFlavors: [gone]  # want: admission-check-flavor
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 32
