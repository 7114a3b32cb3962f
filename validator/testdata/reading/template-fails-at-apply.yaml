# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker
    replicas: ${N} # want: unrendered-template "${N} and $IMAGE are not filled in. A cluster refuses"
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: $IMAGE
# not-checked: "placeholders"
