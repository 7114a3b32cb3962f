# check: ok
# The workers' flavor may have a Topology for the leader to share.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: pool}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard # not-checked: "lacks ResourceFlavor"
      resources:
      - {name: cpu, nominalQuota: 16}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: pool}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  replicatedJobs:
  - name: leader
    replicas: 1
    template:
      spec:
        template:
          metadata:
            annotations: {kueue.x-k8s.io/podset-required-topology: example.com/rack, kueue.x-k8s.io/podset-group-name: ring}
          spec:
            restartPolicy: Never
            containers:
            - {name: main, image: "registry.example/train:1.0"}
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations: {kueue.x-k8s.io/podset-required-topology: example.com/rack, kueue.x-k8s.io/podset-group-name: ring}
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests: {cpu: 2}
