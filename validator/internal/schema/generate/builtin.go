package main

import (
	"encoding/json"
	"maps"
	"reflect"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema/upstream"
)

// builtInKinds describes Kubernetes' own kinds in the form of CRDs.
func builtInKinds() []apiextensionsv1.CustomResourceDefinition {
	var crds []apiextensionsv1.CustomResourceDefinition
	for _, kind := range upstream.BuiltIns {
		version := apiextensionsv1.CustomResourceDefinitionVersion{Name: "v1", Served: true, Storage: true}
		if kind.Type != nil {
			version.Schema = &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: new(schemaOf(kind.Type))}
		}
		spec := apiextensionsv1.CustomResourceDefinitionSpec{
			Group: kind.Group, Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: kind.Kind}, Scope: apiextensionsv1.ClusterScoped,
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{version},
		}
		if kind.Namespaced {
			spec.Scope = apiextensionsv1.NamespaceScoped
		}
		for _, name := range kind.Optional {
			spec.Versions = append(spec.Versions, apiextensionsv1.CustomResourceDefinitionVersion{Name: name, Served: true})
		}
		crds = append(crds, apiextensionsv1.CustomResourceDefinition{Spec: spec})
	}
	return crds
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
