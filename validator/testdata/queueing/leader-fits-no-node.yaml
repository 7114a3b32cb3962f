# check: ok kueue=none
# Each Node fails in its own way.
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels: {kubernetes.io/hostname: node-a, example.com/pool: compute, example.com/rack: rack-1}
spec:
  taints:
  - {key: reserved, effect: NoSchedule}
status:
  allocatable: {cpu: 8, pods: 110}
  conditions:
  - {type: Ready, status: "True"}
---
apiVersion: v1
kind: Node
metadata:
  name: node-b
  labels: {kubernetes.io/hostname: node-b, example.com/pool: compute}
status:
  allocatable: {cpu: 8, pods: 110}
  conditions:
  - {type: Ready, status: "True"}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  annotations: {alpha.jobset.sigs.k8s.io/exclusive-topology: example.com/rack}
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec: # want: leader-fits-no-node "1 Node (no label example.com/rack) and 1 Node (taint reserved:NoSchedule)"
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests: {cpu: 1}
