# check: children-fail
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  annotations:
    alpha.jobset.sigs.k8s.io/exclusive-topology: "" # want: exclusive-topology-invalid "\"\" is not a label key, so the leader"
spec:
  replicatedJobs:
  - name: worker
    replicas: 2
    template:
      spec:
        parallelism: 2 # want: completions-missing "JobSet makes this an Indexed Job, which"
        template:
          spec:
            containers:
            - name: main
              image: "registry.example/train:1.0\n" # want: container-image "The image \"registry.example/train:1.0\\n\""
