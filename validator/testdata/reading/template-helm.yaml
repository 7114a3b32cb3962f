# check: rejected
{{- $name := .Release.Name }} # want: unrendered-template "helm template"
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: {{ $name }}
  labels:
    {{- include "labels" . | nindent 4 }}
spec:
  replicatedJobs:
  - name: worker
    {{- if .Values.big }}
    replicas: 8
    {{- else }}
    replicas: 1
    {{- end }}
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            volumes:
            - name: cache
              emptyDir: {}
{{ toYaml .Values.volumes | indent 12 }}
            containers:
            - name: main
              imagePullPolcy: Always # want: unknown-field
              {{- toYaml .Values.image | nindent 14 }}
              volumeMounts:
              - name: data
                mountPath: /data
# not-checked: "placeholders"
