# check: rejected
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
        completions: two # want: wrong-type
        template:
          spec:
            containers:
            - name: main
              imagee: x # want: unknown-field
              volumeMounts:
              - name: data
                mountPath: /data
              readinessProbe:
                httpGett: {port: 80} # want: unknown-field
              resources:
                requests: {nvidia.com/gpu: 1}
                limit: {nvidia.com/gpu: 1} # want: unknown-field
            volume: # want: unknown-field
            - name: data
              emptyDir: {}
