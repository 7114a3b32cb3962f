apiVersion: batch/v1
kind: Job
metadata:
  name: partial
  labels: {kueue.x-k8s.io/queue-name: team}
  annotations: {kueue.x-k8s.io/job-min-parallelism: "2", kueue.x-k8s.io/job-completions-equal-parallelism: "true"}
spec:
  suspend: true
  completionMode: Indexed
  parallelism: 3
  completions: 3
  backoffLimit: 2
  ttlSecondsAfterFinished: 600
  template:
    metadata:
      labels: {app: train}
      annotations: {kueue.x-k8s.io/podset-unconstrained-topology: "true"}
    spec:
      restartPolicy: Never
      nodeSelector: {example.com/pool: fast}
      tolerations: [{key: example.com/spot, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]
      containers: [{name: main, image: "registry.example/train:1.0", resources: {requests: {cpu: "1", memory: 1Gi}}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: batch
spec:
  completionMode: NonIndexed
  parallelism: 1
  podReplacementPolicy: Failed
  template:
    spec:
      restartPolicy: OnFailure
      hostname: render
      subdomain: farm
      priorityClassName: low
      resources: {requests: {cpu: "2"}, limits: {cpu: "4", memory: 4Gi}}
      hostAliases: [{ip: 192.0.2.1, hostnames: [store]}]
      imagePullSecrets: [{name: pull}]
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one-gpu}]
      containers:
      - name: main
        image: registry.example/render:1.0
        args: [--frames, "100"]
        resources: {requests: {cpu: "1"}, claims: [{name: gpu}]}
        lifecycle: {preStop: {exec: {command: [save]}}}
        volumeMounts: [{name: scenes, mountPath: /scenes}]
      volumes:
      - {name: scenes, persistentVolumeClaim: {claimName: scenes}}
      - {name: host, hostPath: {path: /var/cache, type: Directory}}
---
apiVersion: v1
kind: Pod
metadata:
  name: single
  labels: {app: train}
spec:
  restartPolicy: Never
  activeDeadlineSeconds: 600
  tolerations: [{key: example.com/spot, operator: Exists}]
  containers:
  - name: main
    image: registry.example/train:1.0
    resources: {limits: {memory: 1Gi, hugepages-2Mi: 4Mi}}
    readinessProbe: {exec: {command: [ready]}, timeoutSeconds: 5}
