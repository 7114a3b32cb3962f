version: "2"

run:
  timeout: 30m
  build-tags:
    - integration

linters:
  default: standard
  enable:
    - lll
    - revive
  settings:
    lll:
      line-length: 160
  exclusions:
    presets:
      # Errors of Close and of printing, which no caller can act on.
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
