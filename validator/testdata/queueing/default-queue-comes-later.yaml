# check: ok complete
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: warmup # want: queue-name-missing "runs outside Kueue"
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          spec:
            containers:
            - name: main
              image: registry.example.com/train:1.0
              resources:
                requests: {cpu: "4"}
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
      - {name: cpu, nominalQuota: 8}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: default
spec:
  clusterQueue: pool
