# check: ok
# Sizes in thousandths of a byte, and the ones that are meant.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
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
            volumes:
            - name: shm
              emptyDir:
                sizeLimit: 64m # want: memory-in-millibytes "64Mi"
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests:
                  cpu: 500m
                  memory: 512m # want: memory-in-millibytes "0.512 bytes"
                limits:
                  memory: "1024m" # want: memory-in-millibytes "1024Mi"
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
        resources:
          requests:
            memory: 512m # want: memory-in-millibytes
          limits:
            memory: 256Mi
---
apiVersion: v1
kind: Pod
metadata:
  name: train
spec:
  containers:
  - name: main
    image: registry.example/train:1.0
    resources:
      requests:
        memory: 1288490188800m
        ephemeral-storage: 2000m # want: memory-in-millibytes "2 bytes"
