# check: ok
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: train
spec:  # not-checked: "holds quota"
  queueName: team
  podSets:
  - name: main
    count: 5
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests:
              cpu: 1
