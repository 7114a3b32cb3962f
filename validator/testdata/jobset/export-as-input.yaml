# check: ok
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  namespace: default
  uid: 0b5a6c1e-0000-4000-8000-000000000001
  resourceVersion: "812"
  generation: 1
  creationTimestamp: "2026-01-31T12:00:00Z"
spec:
  network:
    enableDNSHostnames: true
    publishNotReadyAddresses: true
  startupPolicy:
    startupPolicyOrder: AnyOrder
  successPolicy:
    operator: All
  replicatedJobs:
  - name: worker
    replicas: 2
    groupName: default
    template:
      spec:
        parallelism: 2
        completions: 2
        completionMode: Indexed
        template:
          spec:
            restartPolicy: OnFailure
            containers:
            - name: main
              image: registry.example/train:1.0
              resources: {}
status:
  restarts: 0
