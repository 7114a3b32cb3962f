# check: children-fail
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: "x " # want: container-image "The image \"x \" has white space at its"
