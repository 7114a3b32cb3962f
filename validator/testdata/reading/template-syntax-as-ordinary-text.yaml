# check: ok
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  annotations:
    note: "{{ .Name }} for <you> costs $FIVE"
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
              command: [sh, -c]
              args:
              - |
                docker inspect --format '{{.Id}}' "${HOSTNAME:-x}" <input >$OUT
                ${EXTRA}
              env:
              - name: PATH
                value: ${PATH}:/opt/bin
