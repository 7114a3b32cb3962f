# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  coordinator:
    replicatedJobName: worker # want: unknown-field "Did you mean \"replicatedJob\""
  replicatedJobs:
  - name: worker
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              ports:
              - port: 29500 # want: unknown-field "\"containerPort\" or \"hostPort\""
            volumes:
            - name: data
              persistentVolumeClaim:
                name: data # want: unknown-field "claimName"
