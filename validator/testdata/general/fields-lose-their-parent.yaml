# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  maxRestarts: 3 # want: unknown-field "under spec.failurePolicy"
  replicatedJobs:
  - name: worker
    template:
      spec:
        template:
          spec:
            securityContext:
              runAsUser: 1000
              privileged: true # want: unknown-field "containers[0].securityContext"
            affinity:
              podAntiAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                - labelSelector:
                    matchLabels: {app: train}
                    topologyKey: kubernetes.io/hostname # want: unknown-field "IgnoredDuringExecution[0]."
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - name: POD
                valueFrom:
                  fieldRef:
                  fieldPath: metadata.name # want: unknown-field "valueFrom.fieldRef"
              - name: TOKEN
                secretKeyRef: {name: hub, key: token} # want: unknown-field "env[1].valueFrom"
