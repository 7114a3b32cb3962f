# check: children-fail complete
# Kueue looks up only the first pod set's class.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: batch
value: 10
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: standard
---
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
      - {name: cpu, nominalQuota: 16}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: team
spec:
  clusterQueue: pool
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  labels:
    kueue.x-k8s.io/queue-name: team
spec:
  replicatedJobs:
  - name: driver
    template:
      spec:
        template:
          spec:
            priorityClassName: batch
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests: {cpu: 1}
  - name: worker
    template:
      spec:
        template:
          spec:
            priorityClassName: urgent # want: pod-priority-class-missing "does not exist"
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests: {cpu: 1}
