# check: ok
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - {name: MODEL, value: models/llama-3-8.train}
              - {name: LOG, value: "gs://runs/train-worker-2026-01.train"}
              - {name: STATUS, value: "http://train-worker-0-5.train/ready"} # want: pod-hostname-unknown "has 1 Pod"
              args: ["until echo >/dev/tcp/train-worker-3-0.train/22; do sleep 1; done"] # want: pod-hostname-unknown "has 1 Job"
