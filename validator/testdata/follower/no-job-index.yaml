# check: rejected
apiVersion: v1
kind: Pod
metadata:
  name: train-worker-0-1-x7k21
  labels: # want: leader-missing "job-index"
    jobset.sigs.k8s.io/jobset-name: train
    jobset.sigs.k8s.io/replicatedjob-name: worker
  annotations:
    jobset.sigs.k8s.io/jobset-name: train
    alpha.jobset.sigs.k8s.io/exclusive-topology: example.com/rack
    batch.kubernetes.io/job-completion-index: "1"
  ownerReferences:
  - {apiVersion: batch/v1, kind: Job, name: train-worker-0, uid: job-1111, controller: true}
spec:
  restartPolicy: Never
  containers:
  - name: main
    image: registry.example/train:1.0
