# check: ok
# Host names of 64 and 65 characters, and Pods whose host name the kubelet does not set.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: a
spec:
  network: {subdomain: sssssssssssssssssssssssss}
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            setHostnameAsFQDN: true
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: b
spec:
  network: {subdomain: sssssssssssssssssssssssss}
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 11
        completions: 11
        template:
          spec:
            setHostnameAsFQDN: true # want: fqdn-too-long "65 characters"
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: nightly-render
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            setHostnameAsFQDN: true
            hostNetwork: true
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  completionMode: Indexed
  completions: 2
  template:
    spec:
      restartPolicy: Never
      subdomain: sssssssssssssssssssssssssssssss
      setHostnameAsFQDN: true # want: fqdn-too-long "65 characters"
      containers:
      - name: main
        image: registry.example/train:1.0
---
apiVersion: v1
kind: Pod
metadata:
  name: train
spec:
  subdomain: sssssssssssssssssssssssssssssssss
  setHostnameAsFQDN: true # want: fqdn-too-long "65 characters"
  containers:
  - name: main
    image: registry.example/train:1.0
---
apiVersion: v1
kind: Pod
metadata:
  name: ppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppp
spec:
  setHostnameAsFQDN: true
  containers:
  - name: main
    image: registry.example/train:1.0
