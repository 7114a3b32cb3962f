apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: train
spec:
  queueName: team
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
              cpu: 1
