# check: ok
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"batch/v1","kind":"Job","metadata":{"annotations":{},"name":"train","namespace":"default"},"spec":{"template":{"metadata":{"labels":{"app":"a"}},"spec":{"containers":[{"image":"registry.example/train:1.0","name":"main","ports":[{"containerPort":80}],"resources":{"limits":{"cpu":1}}}],"restartPolicy":"Never","tolerations":[{"key":"a","operator":"Exists"}],"topologySpreadConstraints":[{"labelSelector":{"matchLabels":{"a":"b"}},"matchLabelKeys":["app"],"maxSkew":1,"topologyKey":"zone","whenUnsatisfiable":"DoNotSchedule"}]}}}}
  creationTimestamp: "2026-12-25T13:46:34Z"
  generation: 1
  labels:
    app: a
    batch.kubernetes.io/controller-uid: d35c86f0-6dd8-4ca0-b920-f693b5559d6d
    batch.kubernetes.io/job-name: train
    controller-uid: d35c86f0-6dd8-4ca0-b920-f693b5559d6d
    job-name: train
  name: train
  namespace: default
  uid: d35c86f0-6dd8-4ca0-b920-f693b5559d6d
spec:
  backoffLimit: 6
  completionMode: NonIndexed
  completions: 1
  manualSelector: false
  parallelism: 1
  podReplacementPolicy: TerminatingOrFailed
  selector: # want: job-export-not-reusable "This Job was checked as it stands in"
    matchLabels:
      batch.kubernetes.io/controller-uid: d35c86f0-6dd8-4ca0-b920-f693b5559d6d
  suspend: false
  template:
    metadata:
      labels:
        app: a
        batch.kubernetes.io/controller-uid: d35c86f0-6dd8-4ca0-b920-f693b5559d6d
        batch.kubernetes.io/job-name: train
        controller-uid: d35c86f0-6dd8-4ca0-b920-f693b5559d6d
        job-name: train
    spec:
      containers:
      - image: registry.example/train:1.0
        imagePullPolicy: IfNotPresent
        name: main
        ports:
        - containerPort: 80
          protocol: TCP
        resources:
          limits:
            cpu: "1"
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
      tolerations:
      - key: a
        operator: Exists
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            a: b
        matchLabelKeys:
        - app
        maxSkew: 1
        topologyKey: zone
        whenUnsatisfiable: DoNotSchedule
status: {}
