apiVersion: v1
kind: Pod
metadata:
  name: train
  labels: {app: a}
spec:
  restartPolicy: Never
  tolerations:
  - {key: a, operator: Exists}
  topologySpreadConstraints:
  - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, matchLabelKeys: [app], labelSelector: {matchLabels: {a: b}}}
  containers:
  - name: main
    image: registry.example/train:1.0
    resources:
      limits: {cpu: 1}
    ports:
    - containerPort: 80
