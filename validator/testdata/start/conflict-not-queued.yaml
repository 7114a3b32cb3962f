# check: ok
# Kueue writes nothing into a job that it does not manage.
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
          metadata:
            labels:
              kueue.x-k8s.io/podset: main
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
