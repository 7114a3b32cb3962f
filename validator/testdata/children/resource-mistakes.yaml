# check: children-fail
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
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
              resources:
                requests:
                  cpu: 4
                  nvidia.com/gpu: 4 # want: resource-needs-limit "nvidia.com/gpu cannot be overcommitted"
                  google.com/tpu: 4 # want: resource-needs-limit "google.com/tpu cannot be overcommitted"
                  Memory: 1Gi
                  gpu: 1 # want: resource-name "\"gpu\" is not a resource that a container"
                  example.com/nic: 1500m
                  ephemeral-storage: 2Gi # want: request-above-limit "The ephemeral-storage request (2Gi)"
                limits:
                  nvidia.com/gpu: 8
                  Memory: 1Gi # want: resource-name "\"Memory\" is not a resource that a container"
                  example.com/nic: 1500m # want: resource-fraction "example.com/nic is given out in whole"
                  ephemeral-storage: 1Gi
            - name: pages
              image: registry.example/train:1.0
              resources: # want: pod-field-conflict "A container that asks for huge pages"
                limits:
                  hugepages-2Mi: 4Mi
            - name: negative
              image: registry.example/train:1.0
              resources:
                limits:
                  cpu: -1 # want: invalid-value
                  widgets: 1 # want: resource-name "\"widgets\" is not a resource that a"
