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
            initContainers:
            - name: main # want: pod-part-name "Another container is already named"
              image: "" # want: container-image "The container \"main\" has no image"
              lifecycle: # want: init-container-probe "An init container runs to its end"
                preStop: {exec: {command: [sync]}}
            containers:
            - name: main
              image: registry.example/train:1.0
              imagePullPolicy: always # want: unsupported-value
              ports:
              - name: distributed-training # want: pod-part-name "The port name \"distributed-training\""
                containerPort: 29500
              - name: HTTP_1 # want: pod-part-name "\"HTTP_1\" is not a valid port name"
                containerPort: 80
                protocol: tcp # want: unsupported-value
              - containerPort: 70000 # want: invalid-value
              livenessProbe:
                exec: {command: [ls]}
                httpGet: {port: HTTP_1} # want: probe-handler "livenessProbe can have one action"
              env:
              - name: A
                value: a
                valueFrom: {fieldRef: {fieldPath: metadata.name}} # want: env-source "A has both value and valueFrom"
              - name: B
                valueFrom: {} # want: env-source "B has no source under valueFrom"
              - name: C
                valueFrom: {fieldRef: {fieldPath: status.podIp}} # want: env-source "\"status.podIp\" is not a Pod field that"
              - name: D
                valueFrom: {fieldRef: {fieldPath: metadata.labels.app}} # want: env-source "\"metadata.labels.app\" is not a Pod"
              - name: E
                valueFrom: {fieldRef: {fieldPath: metadata.labels}} # want: env-source "\"metadata.labels\" is not a Pod field"
              - name: F
                valueFrom: {fieldRef: {fieldPath: "metadata.labels['a b']"}} # want: env-source "\"metadata.labels['a b']\" is not a Pod"
              - name: G=1 # want: invalid-value
                value: g
              - name: H
                valueFrom: {secretKeyRef: {name: My_Secret, key: token}} # want: invalid-name
              - name: I
                valueFrom: {resourceFieldRef: {resource: limits.nvidia.com/gpu}} # want: unsupported-value
