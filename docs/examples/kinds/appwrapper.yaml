# AppWrapper with a server and a Job
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata:
  name: bundle
  labels:
    kueue.x-k8s.io/queue-name: team
spec:
  components:
  - template:
      apiVersion: v1
      kind: Pod
      metadata:
        name: serve
      spec:
        containers:
        - name: main
          image: registry.example/serve:1.0
          resources:
            requests:
              cpu: 4
              memory: 16Gi
            limits:
              nvidia.com/gpu: 1
  - template:
      apiVersion: batch/v1
      kind: Job
      metadata:
        name: load
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests:
                  cpu: 2
                  memory: 4Gi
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
  - coveredResources: [cpu, memory, nvidia.com/gpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 32
      - name: memory
        nominalQuota: 128Gi
      - name: nvidia.com/gpu
        nominalQuota: 4
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: team
spec:
  clusterQueue: pool
