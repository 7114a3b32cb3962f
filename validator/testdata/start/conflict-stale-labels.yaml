# check: never-starts
# These were copied from a job in another queue.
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
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  labels:
    kueue.x-k8s.io/queue-name: team
spec:
  template:
    metadata:
      labels:
        kueue.x-k8s.io/podset: main
        kueue.x-k8s.io/local-queue-name: research # want: template-conflict "\"research\""
        kueue.x-k8s.io/cluster-queue-name: shared # want: template-conflict "\"shared\""
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
        resources:
          requests: {cpu: 1}
