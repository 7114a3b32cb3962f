# check: children-fail
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        podFailurePolicy:
          rules:
          - action: FailJob
          - onExitCodes: {operator: In, values: [42]} # want: required-field "This dash starts a new item of rules"
          - onExitCodes: {operator: In, values: [43]} # want: required-field "with a value: use \"Count\", "
        template:
          spec:
            restartPolicy: Never
            initContainers:
            - name: fetch
              image: registry.example/fetch:1.0
            - command: [fetch] # want: required-field "This dash starts a new item of initContainers"
            containers:
            - name: main
            - image: registry.example/train:1.0 # want: required-field "This dash starts a new item of containers"
              imagePullPolicy: Sometimes # want: unsupported-value
            - name: logs
              image: registry.example/logs:1.0
              env:
              - name: EMPTY
              - name: LEVEL
              - value: debug # want: required-field "This dash starts a new item of env"
              volumeMounts:
              - name: shm
              - mountPath: /dev/shm # want: required-field "This dash starts a new item of volumeMounts"
            volumes:
            - name: shm
              emptyDir: {}
