package main

import (
	"encoding/json"
	"maps"
	"reflect"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
)

// builtInKinds describes Kubernetes' own kinds in the form of CRDs. Those that are
// only read as context have no schema: a newer cluster's export may have more fields.
func builtInKinds() []apiextensionsv1.CustomResourceDefinition {
	const namespaced, clusterWide = apiextensionsv1.NamespaceScoped, apiextensionsv1.ClusterScoped
	return []apiextensionsv1.CustomResourceDefinition{
		builtIn("meta.k8s.io", schema.MetadataKind, clusterWide, reflect.TypeFor[metav1.ObjectMeta]()),
		builtIn("batch", "Job", namespaced, reflect.TypeFor[batchv1.Job]()),
		builtIn("", "Pod", namespaced, reflect.TypeFor[corev1.Pod]()),
		builtIn("", "Node", clusterWide, nil),
		builtIn("", "Namespace", clusterWide, nil),
		builtIn("scheduling.k8s.io", "PriorityClass", clusterWide, nil),
		builtIn("node.k8s.io", "RuntimeClass", clusterWide, nil),
		builtIn("apiextensions.k8s.io", "CustomResourceDefinition", clusterWide, nil),
	}
}

func builtIn(group, kind string, scope apiextensionsv1.ResourceScope, goType reflect.Type) apiextensionsv1.CustomResourceDefinition {
	version := apiextensionsv1.CustomResourceDefinitionVersion{Name: "v1", Served: true, Storage: true}
	if goType != nil {
		version.Schema = &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: new(schemaOf(goType))}
	}
	return apiextensionsv1.CustomResourceDefinition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Group: group, Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: kind}, Scope: scope,
		Versions: []apiextensionsv1.CustomResourceDefinitionVersion{version},
	}}
}

func schemaOf(t reflect.Type) apiextensionsv1.JSONSchemaProps {
	if reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		// Quantities, times and the like: their Go types say what they accept.
		return apiextensionsv1.JSONSchemaProps{XPreserveUnknownFields: new(true)}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.Struct:
		return apiextensionsv1.JSONSchemaProps{Type: "object", Properties: fieldsOf(t)}
	case reflect.Map:
		values := &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: new(schemaOf(t.Elem()))}
		return apiextensionsv1.JSONSchemaProps{Type: "object", AdditionalProperties: values}
	case reflect.Slice:
		items := &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(schemaOf(t.Elem()))}
		return apiextensionsv1.JSONSchemaProps{Type: "array", Items: items}
	case reflect.Bool:
		return apiextensionsv1.JSONSchemaProps{Type: "boolean"}
	case reflect.String:
		return apiextensionsv1.JSONSchemaProps{Type: "string"}
	default:
		return apiextensionsv1.JSONSchemaProps{Type: "integer"}
	}
}

func fieldsOf(t reflect.Type) map[string]apiextensionsv1.JSONSchemaProps {
	fields := map[string]apiextensionsv1.JSONSchemaProps{}
	for field := range t.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == "" {
			maps.Copy(fields, fieldsOf(field.Type))
		} else {
			fields[name] = schemaOf(field.Type)
		}
	}
	return fields
}
