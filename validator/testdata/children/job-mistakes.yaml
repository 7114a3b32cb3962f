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
        backoffLimit: -1 # want: invalid-value
        maxFailedIndexes: 1 # want: backoff-per-index-missing "maxFailedIndexes needs backoffLimitPerIndex"
        podReplacementPolicy: TerminatingOrFailed # want: pod-failure-policy-restart "podFailurePolicy looks at a Pod once"
        successPolicy:
          rules:
          - succeededIndexes: 0-5 # want: invalid-value
        podFailurePolicy:
          rules:
          - action: FailIndex # want: backoff-per-index-missing "The action FailIndex needs backoffLimitPerIndex"
            onExitCodes:
              containerName: mian # want: pod-failure-policy-rule "No container is named \"mian\""
              operator: In
              values: [0, 3] # want: pod-failure-policy-rule "Exit code 0 is a success, so a rule"
          - action: Ignore # want: pod-failure-policy-rule "This rule matches nothing"
          - action: Ignore
            onExitCodes: {operator: NotIn, values: [1]}
            onPodConditions: # want: pod-failure-policy-rule "A rule matches on exit codes or on"
            - type: DisruptionTarget
              status: "True"
        template:
          spec:
            restartPolicy: never # want: job-restart-policy "\"never\" is not a restartPolicy"
            containers:
            - name: main
              image: registry.example/train:1.0
