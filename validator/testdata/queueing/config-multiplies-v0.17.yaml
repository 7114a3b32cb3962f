# check: never-admitted complete kueue=v0.17
# Before v0.19 a retained input is multiplied too.
apiVersion: config.kueue.x-k8s.io/v1beta2
kind: Configuration
integrations:
  frameworks: [batch/job, jobset.x-k8s.io/jobset]
resources:
  transformations:
  - input: example.com/share
    multiplyBy: nvidia.com/gpu
    outputs: {example.com/total: 1}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: standard}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: pool}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu, example.com/share, example.com/total]
    flavors:
    - name: standard
      resources:
      - {name: nvidia.com/gpu, nominalQuota: 2}
      - {name: example.com/share, nominalQuota: 10}
      - {name: example.com/total, nominalQuota: 20}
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
  - name: worker
    replicas: 1
    template:
      spec:
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                limits: {nvidia.com/gpu: 2, example.com/share: 10} # want: quota-exceeded "Before v0.19"
