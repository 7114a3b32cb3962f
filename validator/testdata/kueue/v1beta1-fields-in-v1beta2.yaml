# check: rejected
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: pool
spec:
  namespaceSelector: {}
  cohort: research  # want: kueue-version-field "Use cohortName"
  admissionChecks: [budget]  # want: kueue-version-field
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
        borrowingLimit: 4
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: b
spec:
  namespaceSelector: {}
  flavorFungibility:
    whenCanBorrow: Borrow  # want: kueue-version-field
    whenCanPreempt: Preempt  # want: kueue-version-field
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
  name: c
spec:
  namespaceSelector: {}
  cohortName: a
  cohort: b  # want: kueue-version-field "already set"
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata:
  name: budget
spec:
  controllerName: example.com/budget
  retryDelayMinutes: 5  # want: kueue-version-field "dropped"
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: MultiKueueCluster
metadata:
  name: east
spec:
  kubeConfig:  # want: kueue-version-field "clusterSource.kubeConfig"
    locationType: Secret
    location: east
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata:
  name: research
spec:
  parent: all  # want: kueue-version-field "v1alpha1"
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: train
spec:
  queueName: team
  priorityClassName: high  # want: kueue-version-field
  priorityClassSource: scheduling.k8s.io/priorityclass  # want: kueue-version-field
  priority: 5
  podSets:
  - name: main
    count: 4
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests:
              cpu: 1
