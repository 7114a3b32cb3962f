# check: ok
# Services and machines are not hosts of the JobSet.
apiVersion: v1 # not-checked: "Service objects are read only to check others"
kind: Service
metadata:
  name: train-worker-0-0
spec:
  clusterIPs: [""]
  ports:
  - port: 29500
  selector:
    app: store
---
apiVersion: v1
kind: Service
metadata:
  name: store
spec:
  clusterIP: None
  selector:
    app: store
---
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
                value: train-worker-0-0
              - name: MASTER_ADDR_1
                value: train-worker-0-0.default.svc.cluster.local
              - name: MASTER_ADDR_2
                value: store-worker-0.store
              - name: MASTER_ADDR_3
                value: ip-10-0-1-5.internal
              - name: MASTER_ADDR_4
                value: gpu-1-2.lan
              - name: MASTER_ADDR_5
                value: 10-0-1-5.default.pod.cluster.local
              - name: MASTER_ADDR_6
                value: train-head
              - name: MASTER_ADDR_7
                value: train-worker.default.svc.cluster.local
              - name: MASTER_ADDR_8
                value: etcd-0.default.svc
              - name: REDIS_MASTER_HOST
                value: redis-worker-0.redis
              args:
              - echo $MASTER_ADDR data-1-2.tar
              - --master-addr=localhost
              - data-1-2.tar
