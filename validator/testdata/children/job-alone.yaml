# check: rejected
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  completionMode: Indexed
  parallelism: 3 # want: completions-missing "An Indexed Job needs completions"
  template:
    metadata:
      labels:
        owner: a b # want: invalid-label
    spec: # want: job-restart-policy "Without restartPolicy a Pod restarts"
      containers:
      - name: main
        image: registry.example/train:1.0
