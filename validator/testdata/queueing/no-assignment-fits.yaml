# check: never-admitted complete
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: reserved
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: spot
spec:
  nodeTaints: [{key: example.com/spot, effect: NoSchedule}]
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
    - name: reserved
      resources:
      - {name: cpu, nominalQuota: 10}
    - name: spot
      resources:
      - {name: cpu, nominalQuota: 10}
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
            containers:
            - name: main
              image: registry.example.com/train:1.0
              resources:
                requests: {cpu: "4"}
  - name: worker
    template:
      spec:
        template:
          spec:
            tolerations: [{key: example.com/spot, operator: Exists}]
            containers:
            - name: main
              image: registry.example.com/train:1.0
              resources:
                requests: {cpu: "6"}
  - name: scorer
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example.com/train:1.0
              resources:
                requests: {cpu: "7"} # want: quota-exceeded
