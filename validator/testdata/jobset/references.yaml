# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  coordinator:
    replicatedJob: boss # want: unknown-replicated-job "Use \"driver\" or \"worker\""
  failurePolicy:
    maxRestarts: 3
    rules:
    - action: FailJobSet
      targetReplicatedJobs: [wroker] # want: unknown-replicated-job "Did you mean"
  replicatedJobs:
  - name: driver
    replicas: 2
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: worker
    replicas: 2
    dependsOn:
    - name: drivr # want: unknown-replicated-job
      status: Ready
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
