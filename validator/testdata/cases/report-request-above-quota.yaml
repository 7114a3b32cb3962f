# check: never-admitted complete
# Three Jobs of four 2-CPU Pods need 24 CPUs from a queue that has 16 and cannot borrow.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: standard}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: studio}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources: [{name: cpu, nominalQuota: "16"}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: batch, namespace: default}
spec: {clusterQueue: studio}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: render
  namespace: default
  labels:
    kueue.x-k8s.io/queue-name: batch
spec:
  replicatedJobs:
  - name: worker
    replicas: 3
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/render:1.0
              resources: {requests: {cpu: "2"}}
