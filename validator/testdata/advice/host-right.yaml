# check: ok
# Hosts that exist, and words that are no hosts of this JobSet.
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
              - name: MASTER_ADDR
                value: train-worker-1-1.train:29500
              - name: COORDINATOR_ADDRESS
                value: train-worker-0-0.train.vision.svc.cluster.local
              - name: LEADER_ADDR
                value: $(NAME)-worker-0-0.$(NAME)
              - name: HEAD_ADDR
                value: server-worker-0-0.server
              - name: CHIEF_ADDR
                value: ip-10-0-0-1.ec2.internal
              - name: REDIS_MASTER_ADDR
                value: redis-0.redis
              - name: LOG
                value: /logs/train-worker-0-0.log
              command:
              - sh
              - -c
              - |
                # once old-worker-0-0.old
                tar xf data-2024-01.tar
                ping train-worker-0-$i.train
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: server
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: two
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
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
              - name: MASTER_ADDR
                value: two-big-worker-0-3.two
  - name: big-worker
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: searches
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            dnsConfig:
              searches: [searches.default.svc.cluster.local]
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - name: MASTER_ADDR
                value: searches-worker-0-0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: alone
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - name: MASTER_ADDR
                value: alone-worker-0-0
