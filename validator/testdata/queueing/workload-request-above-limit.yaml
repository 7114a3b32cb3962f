# check: never-admitted complete
# Nothing validates a Workload's template before the scheduler does.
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
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - {name: cpu, nominalQuota: 16}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: pool}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: container}
spec:
  queueName: team
  podSets:
  - name: main
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests: {cpu: 4} # want: limit-range-violated "requests 4 cpu with a limit of 2"
            limits: {cpu: 2}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: pod}
spec:
  queueName: team
  podSets:
  - name: main
    count: 1
    template:
      spec:
        restartPolicy: Never
        resources:
          requests: {cpu: 4} # want: limit-range-violated "The Pod requests 4 cpu"
          limits: {cpu: 2}
        containers:
        - name: main
          image: registry.example/train:1.0
