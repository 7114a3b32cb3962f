# check: rejected
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: train
spec:
  queueName: other  # want: workload-reserved-immutable "was \"team\""
  priority: 5
  priorityClassRef: {group: scheduling.k8s.io, kind: PriorityClass, name: high}  # want: workload-reserved-immutable
  maximumExecutionTimeSeconds: 60
  podSets:
  - name: main
    count: 4
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests:
              cpu: 2  # want: workload-reserved-immutable "cpu cannot change"
