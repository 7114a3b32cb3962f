# pre-commit splits a long list of files between runs, so each run reads the repository's queues itself.
- id: jobsetcheck
  name: jobsetcheck
  description: Say what a cluster would do with the changed JobSet and Kueue manifests
  language: golang
  entry: jobsetcheck --skip-unrelated --context .
  types_or: [yaml, json]
  require_serial: true
  minimum_pre_commit_version: "3.0.0"

- id: jobsetcheck-all
  name: jobsetcheck, on the whole repository
  description: Check every manifest when one changes, as a changed queue can fail a job that did not change
  language: golang
  entry: jobsetcheck --skip-unrelated .
  types_or: [yaml, json]
  pass_filenames: false
  minimum_pre_commit_version: "3.0.0"
