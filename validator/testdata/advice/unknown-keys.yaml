# check: ok
# Keys under the projects' own domains that neither has, beside some that they do have.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: placement
  annotations:
    alpha.jobset.sigs.k8s.io/exclusive-placement: rack # want: metadata-key-misspelt "exclusive-topology"
    kueue.x-k8s.io/owner: vision # want: metadata-key-misspelt "a domain of your own"
spec:
  replicatedJobs:
  - name: worker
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
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: topology
spec:
  replicatedJobs:
  - name: worker
    replicas: 2
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-topology: rack # want: metadata-key-misspelt "podset-preferred-topology"
              kueue.x-k8s.io/podset-slice-topology: rack # want: metadata-key-misspelt "podset-slice-required-topology"
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: bare
  labels:
    queue-name: team # want: metadata-key-misspelt "only with its domain"
spec:
  replicatedJobs:
  - name: worker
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
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: ref
spec:
  replicatedJobs:
  - name: worker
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
              env:
              - name: MASTER_ADDR
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.labels['jobset.sigs.k8s.io/rank'] # want: metadata-key-misspelt "will be empty"
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: known
  labels:
    kueue.x-k8s.io/multikueue-origin: manager
    example.com/queue-name: team
  annotations:
    kueue.x-k8s.io/podset-replica-sizes: "[]"
    provreq.kueue.x-k8s.io/maxRunDurationSeconds: "600"
spec:
  replicatedJobs:
  - name: worker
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
