# check: children-fail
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
          metadata:
            finalizers:
            - not a name # want: invalid-value
          spec:
            hostNetwork: true
            nodeName: n1 # want: pod-field-conflict "Kubernetes does not allow nodeName"
            schedulingGates:
            - name: example.com/wait
            containers:
            - name: main
              image: registry.example/train:1.0
              ports:
              - containerPort: 80
            - name: second
              image: registry.example/train:1.0
              ports:
              - containerPort: 80 # want: host-port "With hostNetwork every container port"
