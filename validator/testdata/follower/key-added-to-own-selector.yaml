# check: ok
apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels:
    example.com/rack: r1
---
apiVersion: v1
kind: Pod
metadata:
  name: train-worker-0-0-x7k20
  labels:
    jobset.sigs.k8s.io/jobset-name: train
    jobset.sigs.k8s.io/replicatedjob-name: worker
    jobset.sigs.k8s.io/job-index: "0"
    jobset.sigs.k8s.io/job-key: abc123
  annotations:
    jobset.sigs.k8s.io/jobset-name: train
    alpha.jobset.sigs.k8s.io/exclusive-topology: example.com/rack
    batch.kubernetes.io/job-completion-index: "0"
  ownerReferences:
  - {apiVersion: batch/v1, kind: Job, name: train-worker-0, uid: job-1111, controller: true}
spec:
  nodeName: node-1
  restartPolicy: Never
  containers:
  - name: main
    image: registry.example/train:1.0
---
apiVersion: v1
kind: Pod
metadata:
  name: train-worker-0-1-x7k21
  labels:
    jobset.sigs.k8s.io/jobset-name: train
    jobset.sigs.k8s.io/replicatedjob-name: worker
    jobset.sigs.k8s.io/job-index: "0"
    jobset.sigs.k8s.io/job-key: abc123
  annotations:
    jobset.sigs.k8s.io/jobset-name: train
    alpha.jobset.sigs.k8s.io/exclusive-topology: example.com/rack
    batch.kubernetes.io/job-completion-index: "1"
  ownerReferences:
  - {apiVersion: batch/v1, kind: Job, name: train-worker-0, uid: job-1111, controller: true}
spec:
  nodeSelector:
    disk: ssd # want: no-node-fits
  restartPolicy: Never
  containers:
  - name: main
    image: registry.example/train:1.0
