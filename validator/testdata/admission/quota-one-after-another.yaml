# check: ok
# The first replicated job has ended when the second starts.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
spec:
  hard: {requests.cpu: 4}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: prepare
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests: {cpu: 4}
  - name: worker
    dependsOn:
    - {name: prepare, status: Complete}
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests: {cpu: 4}
