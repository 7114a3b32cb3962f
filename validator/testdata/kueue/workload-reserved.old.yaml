apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: train
  uid: 0b6f2c1e-7d3a-4c55-9a10-5e8f6d2b4a77
  resourceVersion: "1042"
  creationTimestamp: "2026-01-05T09:00:00Z"
spec:
  queueName: team
  podSets:
  - name: main
    count: 4
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests:
              cpu: 1
status:
  admission:
    clusterQueue: pool
    podSetAssignments:
    - name: main
      count: 4
  conditions:
  - type: QuotaReserved
    status: "True"
    reason: QuotaReserved
    message: Quota reserved in ClusterQueue pool
    lastTransitionTime: "2026-01-05T09:00:01Z"
