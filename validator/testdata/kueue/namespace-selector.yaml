# check: rejected
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: pool
spec:
  namespaceSelector:
    matchLabels:
      team: "*"  # want: namespace-selector-invalid
      a b: c  # want: namespace-selector-invalid
    matchExpressions:
    - key: team
      operator: In  # want: namespace-selector-invalid
    - key: team
      operator: Exists
      values: [a]  # want: namespace-selector-invalid
    - key: team
      operator: in  # want: namespace-selector-invalid "Did you mean"
      values: [a]
    - key: team
      operator: NotIn
      values: [team-*]  # want: namespace-selector-invalid
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
