# check: never-starts complete
# No Node offers the resource.
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1}
status:
  allocatable: {cpu: 16, pods: 110}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                limits: {nvidia.com/gpu: 1} # want: no-node-fits "No Node has any nvidia.com/gpu"
