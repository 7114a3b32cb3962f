apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  labels:
    kueue.x-k8s.io/queue-name: team
  uid: 5d1f0c52-7a43-4b0e-9a55-0f6f1b1c2d3e
  resourceVersion: "4711"
spec:
  suspend: false
  network: {enableDNSHostnames: true, publishNotReadyAddresses: true}
  startupPolicy: {startupPolicyOrder: AnyOrder}
  successPolicy: {operator: All}
  replicatedJobs:
  - name: worker
    groupName: default
    replicas: 1
    template:
      spec:
        completionMode: Indexed
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/workload: jobset-train-1a2b3
            labels:
              kueue.x-k8s.io/podset: worker
          spec:
            nodeSelector:
              pool: standard
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
