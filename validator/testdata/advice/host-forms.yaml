# check: ok
# Names that lack a part, and the flags and variables that mark a peer.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker
    replicas: 2
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - name: MASTER_ADDR_0
                value: train-worker-0-0.train.svc.cluster.local # want: pod-hostname-unknown "train-worker-0-0.train"
              - name: MASTER_ADDR_1
                value: train-worker-0-0.default.svc.cluster.local # want: pod-hostname-unknown "train-worker-0-0.train"
              - name: MASTER_ADDR_2
                value: train-worker-0-0.svc.cluster.local # want: pod-hostname-unknown "train-worker-0-0.train"
              - name: MASTER_ADDR_3
                value: train-worker-0-0.train.cluster.local # want: pod-hostname-unknown "train-worker-0-0.train"
              - name: MASTER_ADDR_4
                value: train-worker-0 # want: pod-hostname-unknown "train-worker-0-0.train"
              - name: MASTER_ADDR_5
                value: train-master-0-0 # want: pod-hostname-unknown "train-worker-0-0.train"
              - name: MASTER_ADDR_6
                value: train-worker.train # want: pod-hostname-unknown "train-worker-0-0.train"
              - name: MASTER_ADDR_7
                value: old-worker-0.old # want: pod-hostname-unknown "train-worker-0-0.train"
              - name: MASTER_ADDR_8
                value: tcp://train-worker-0-0:29500 # want: pod-hostname-unknown "train-worker-0-0.train"
              - name: MASTER_HOST
                value: old-node-0-0.old # want: pod-hostname-unknown "train-worker-0-0.train"
              command:
              - sh
              - -c
              - export MASTER_ADDR=old-node-0-0.old; run # want: pod-hostname-unknown "train-worker-0-0.train"
              args:
              - --master_addr=old-workers-0-0.old # want: pod-hostname-unknown "train-worker-0-0.train"
              - --rdzv-endpoint
              - old-node-0-0.old:29500 # want: pod-hostname-unknown "train-worker-0-0.train"
