# check: ok
# Without the queue, admission is not certain.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  labels:
    kueue.x-k8s.io/queue-name: team
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        template:
          metadata:
            labels:
              kueue.x-k8s.io/podset: main # want: template-conflict "\"worker\""
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests: {cpu: 1}
