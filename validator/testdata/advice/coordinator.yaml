# check: ok
# The coordinator's label, where it is of no use and where it is.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: unset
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
                    fieldPath: metadata.labels['jobset.sigs.k8s.io/coordinator'] # want: coordinator-label-unusable "will be empty"
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: no-dns
spec:
  coordinator: {replicatedJob: worker}
  network: {enableDNSHostnames: false}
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
                    fieldPath: metadata.labels['jobset.sigs.k8s.io/coordinator'] # want: coordinator-label-unusable "does not resolve"
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: own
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
            labels:
              jobset.sigs.k8s.io/coordinator: elsewhere
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - name: MASTER_ADDR
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.labels['jobset.sigs.k8s.io/coordinator']
