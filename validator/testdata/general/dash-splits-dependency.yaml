# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: fetch
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: worker
    dependsOn:
    - name: fetch
    - status: Complete # want: required-field "This dash"
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
