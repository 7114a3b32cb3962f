# check: ok
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  labels:
    kueue.x-k8s.io/queue-name: team
spec:
  failurePolicy:
    maxRestarts: 3
  replicatedJobs:
  - name: driver
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
              command: [python, drive.py]
              resources:
                requests:
                  cpu: 500m
                  memory: 1Gi
  - name: worker
    replicas: 2
    template:
      spec:
        parallelism: 4
        completions: 4
        backoffLimit: 0
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
              command: [torchrun, --nnodes=8, train.py]
              ports:
              - containerPort: 29500
              env:
              - name: MASTER_ADDR
                value: train-driver-0-0.train
              - name: MASTER_PORT
                value: "29500"
              resources:
                requests:
                  cpu: 2
                  memory: 8Gi
                limits:
                  nvidia.com/gpu: 1
              volumeMounts:
              - name: shm
                mountPath: /dev/shm
            volumes:
            - name: shm
              emptyDir: {medium: Memory}
