#!/bin/sh
# Run inside a vendor tree. Takes out code that no check calls, but that the linker would keep or that would
# run at start. If some of it is needed after all, the compiler says so, or a stub panics.
set -eu

stubs=$(dirname "$0")/stubs

# Usage: stub STUB FILE... Replaces files of one package.
stub() {
  name=$1
  shift
  rm "$@"
  cp "$stubs/$name" "$(dirname "$1")"
}

# Protobuf codecs and field documentation of the API types.
rm k8s.io/api/*/*/generated.pb.go k8s.io/api/*/*/types_swagger_doc_generated.go
rm k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1/generated.pb.go

# Reading and serving OpenAPI documents.
rm sigs.k8s.io/jobset/api/jobset/v1alpha2/openapi_generated.go
rm k8s.io/kube-openapi/pkg/validation/spec/gnostic.go k8s.io/kube-openapi/pkg/util/proto/document*.go
stub openapi_json.go k8s.io/kube-openapi/pkg/internal/third_party/go-json-experiment/json/*.go

# Other wire formats.
stub cbor.go k8s.io/apimachinery/pkg/runtime/serializer/cbor/direct/*.go
stub jsoniter.go github.com/json-iterator/go/*.go

# What keeps HTTP, TLS and X.509 reachable.
rm k8s.io/apimachinery/pkg/watch/streamwatcher.go
rm k8s.io/component-base/cli/flag/ciphersuites_flag.go k8s.io/component-base/cli/flag/curves_flag.go

# Metrics, which bring Prometheus and OpenTelemetry.
stub feature_metrics.go k8s.io/component-base/metrics/prometheus/feature/*.go
stub version_metrics.go k8s.io/component-base/metrics/prometheus/compatversion/*.go
stub cel_metrics.go k8s.io/apiserver/pkg/cel/metrics/*.go
stub validation_metrics.go k8s.io/apiextensions-apiserver/pkg/apiserver/validation/metrics.go
