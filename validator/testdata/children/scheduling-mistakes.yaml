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
          metadata:
            labels:
              owner: ann@example.com # want: invalid-label
            annotations:
              bad key: x # want: invalid-label
          spec:
            nodeSelector:
              example.com/pool: a b # want: invalid-label
              example.com/zone: a b # want: invalid-label
              bad key: x # want: invalid-label
            serviceAccountName: Trainer_SA # want: invalid-name
            dnsPolicy: None # want: pod-field-conflict "With dnsPolicy: None the Pod has no"
            tolerations:
            - value: x # want: toleration-invalid "A toleration with no key tolerates"
            - key: a
              effect: NoSchedule
              tolerationSeconds: 5 # want: toleration-invalid "tolerationSeconds delays an eviction"
            - key: b
              value: a b # want: toleration-invalid "\"a b\" cannot be a taint's value"
            - key: c
              operator: exists # want: toleration-invalid "\"exists\" is not an operator that a"
            - key: e
              operator: Gt # want: toleration-invalid "\"Gt\" is not an operator that a toleration"
              value: "1"
            - key: d
              effect: noschedule # want: unsupported-value
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms:
                  - matchExpressions:
                    - key: a # want: required-field
                      operator: In
                    - key: b
                      operator: in # want: unsupported-value "write In"
                      values: [x]
              podAntiAffinity:
                preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 200 # want: invalid-value
                  podAffinityTerm:
                    topologyKey: a b # want: invalid-value
                    namespaces: [Bad] # want: invalid-name
            topologySpreadConstraints:
            - maxSkew: 0 # want: invalid-value
              topologyKey: zone
              whenUnsatisfiable: DoNotSchedule
            hostPID: true
            shareProcessNamespace: true # want: pod-field-conflict "A Pod cannot have both shareProcessNamespace"
            containers:
            - name: main
              image: registry.example/train:1.0
