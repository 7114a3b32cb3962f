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
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              volumeMounts:
              - name: model_cache
                mountPath: /cache
              - name: dataset # want: mount-without-volume "The Pod has no volume named \"dataset\""
                mountPath: /data
              - name: scripts
                mountPath: /scripts
                subPath: /run.sh # want: invalid-value
              - name: other # want: mount-without-volume "The Pod has no volume named \"other\""
                mountPath: /other
                mountPropagation: Bidirectional # want: pod-field-conflict "Kubernetes does not allow mountPropagation"
            volumes:
            - name: model_cache # want: pod-part-name "\"model_cache\" is not a valid volume"
              emptyDir: {}
            - name: datasets
              persistentVolumeClaim:
                claimName: "" # want: required-field
            - name: scripts
              configMap:
                name: scripts
                defaultMode: 999 # want: file-mode "The mode 999 is out of range"
                items:
                - key: run
                  path: run.sh
                  mode: 644 # want: file-mode "The mode 644 is read as a decimal number"
            - name: host
              hostPath:
                path: /mnt
                type: directory # want: unsupported-value
            - name: info
              downwardAPI:
                items:
                - path: a
                  mode: 755 # want: file-mode "The mode 755 is read as a decimal number"
                  fieldRef: {fieldPath: metadata.name}
            - name: scratch
              ephemeral:
                volumeClaimTemplate:
                  spec: {} # want: claim-incomplete "A claim needs accessModes", claim-incomplete "A claim needs a size"
