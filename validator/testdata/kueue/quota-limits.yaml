# check: rejected
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: pool
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
        borrowingLimit: 0  # want: quota-limit-without-cohort "the 2 limits"
        lendingLimit: 1
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: ClusterQueue
metadata:
  name: b
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
        lendingLimit: 1  # want: quota-limit-without-cohort "Set spec.cohort,"
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata:
  name: c
spec:
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
        borrowingLimit: 1  # want: quota-limit-without-cohort "parentName"
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata:
  name: d
spec:
  parentName: all
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
        lendingLimit: 99
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: e
spec:
  namespaceSelector: {}
  cohortName: all
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
        lendingLimit: 16001m  # want: lending-limit-above-quota
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: f
spec:
  namespaceSelector: {}
  cohortName: all
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: -1  # want: quota-negative
        lendingLimit: -1  # want: quota-negative
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: g
spec:
  namespaceSelector: {}
  fairSharing:
    weight: 1n  # want: fair-sharing-weight
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: h
spec:
  namespaceSelector: {}
  fairSharing:
    weight: 2n
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata:
  name: i
spec:
  fairSharing:
    weight: -1  # want: fair-sharing-weight
