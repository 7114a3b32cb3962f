# check: children-fail
# In quotes, a port is a name.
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
              readinessProbe:
                httpGet:
                  port: "8080" # want: invalid-value "Remove the quotes"
