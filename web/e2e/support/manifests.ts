export const jobSet = `apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  suspend: true
  replicatedJobs:
    - name: worker
      replicas: 3
      template:
        spec:
          parallelism: 4
          completions: 4
          completionMode: Indexed
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: main
                  image: train:1.0 # pinned
                  resources:
                    requests:
                      cpu: "2"
`;

export const named = (name) => jobSet.replace("name: train", `name: ${name}`);

export const annotated = (...annotations) =>
  jobSet.replace("            spec:\n", `            metadata:\n              annotations:\n${annotations.map((a) => `                ${a}\n`).join("")}$&`);

export const twoTopologies = annotated(
  "kueue.x-k8s.io/podset-required-topology: example.com/rack",
  "kueue.x-k8s.io/podset-preferred-topology: example.com/block",
);

export const misspelt = jobSet.replace("replicas:", "replcas:");

export const pod = (index, spec = "") => `apiVersion: v1
kind: Pod
metadata:
  name: train-worker-0-${index}-abcde
  labels:
    jobset.sigs.k8s.io/jobset-name: train
    jobset.sigs.k8s.io/replicatedjob-name: worker
    jobset.sigs.k8s.io/job-index: "0"
    jobset.sigs.k8s.io/job-key: abc123
  annotations:
    jobset.sigs.k8s.io/jobset-name: train
    alpha.jobset.sigs.k8s.io/exclusive-topology: example.com/rack
    batch.kubernetes.io/job-completion-index: "${index}"
  ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: train-worker-0, uid: "1", controller: true}
spec:
  restartPolicy: Never
  containers: [{name: main, image: train}]
${spec}`;

export const queued = jobSet.replace("spec:\n", "  labels:\n    kueue.x-k8s.io/queue-name: team\n$&");

export const clusterQueue = (name, cpu) => `---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: ${name}}
spec:
  cohortName: shared
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [cpu]
      flavors:
        - name: standard
          resources: [{name: cpu, nominalQuota: ${cpu}}]
`;

export const flavorAndLocalQueue = `---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: standard}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team, namespace: default}
spec: {clusterQueue: pool}
`;
