- id: jobsetcheck
  name: jobsetcheck
  description: Say what a cluster would do with JobSet and Kueue manifests
  language: golang
  entry: jobsetcheck --skip-unrelated
  types_or: [yaml, json]
  # The files of one run form one input, so they must not be split between processes.
  require_serial: true
  minimum_pre_commit_version: "3.0.0"
