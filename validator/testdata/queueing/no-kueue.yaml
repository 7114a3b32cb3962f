# check: ok kueue=none
# Without Kueue there is no limit and no queue.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  labels:
    kueue.x-k8s.io/queue-name: team
spec:
  replicatedJobs:
  - name: part-1
    template: &part
      spec:
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: part-2
    template: *part
  - name: part-3
    template: *part
  - name: part-4
    template: *part
  - name: part-5
    template: *part
  - name: part-6
    template: *part
  - name: part-7
    template: *part
  - name: part-8
    template: *part
  - name: part-9
    template: *part
  - name: part-10
    template: *part
  - name: part-11
    template: *part
  - name: part-12
    template: *part
  - name: part-13
    template: *part
  - name: part-14
    template: *part
  - name: part-15
    template: *part
  - name: part-16
    template: *part
  - name: part-17
    template: *part
  - name: part-18
    template: *part
  - name: part-19
    template: *part
