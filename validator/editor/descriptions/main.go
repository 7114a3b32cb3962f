// Command descriptions writes the schemas' descriptions to the named file, as a JSON object, by the topics that package editor gives.
package main

import (
	"encoding/json"
	"log"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/editor/internal/topic"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema/upstream"
)

func main() {
	all := descriptions{}
	for _, kind := range upstream.BuiltIns {
		if kind.Type != nil && kind.Kind != schema.MetadataKind {
			all.addType(kind.Kind, nil, kind.Type)
		}
	}
	// The first description of a field stands, so the default releases go first, and then a project's newest.
	var releases []release.Release
	for _, project := range release.Upstreams {
		own := project.Project.Releases()
		slices.Reverse(own)
		releases = append(releases, own...)
	}
	for _, isDefault := range []bool{true, false} {
		for _, r := range releases {
			if r.Default == isDefault {
				if err := all.addRelease(r); err != nil {
					log.Fatal(err)
				}
			}
		}
	}
	text, err := json.MarshalIndent(all, "", "")
	if err == nil {
		err = os.WriteFile(os.Args[1], append(text, '\n'), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

type descriptions map[string]string

func (d descriptions) add(version, kind string, fields []string, text string) {
	if name := topic.Of(version, kind, fields); d[name] == "" && text != "" {
		d[name] = unwrap(text)
	}
}

// unwrap joins the lines of each paragraph, which a CRD breaks as its Go comment did. Lists keep their breaks.
func unwrap(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	var joined strings.Builder
	for i, line := range lines {
		switch {
		case i == 0:
		case line == "" || lines[i-1] == "" || strings.ContainsAny(line[:1], "-*\t 0123456789"):
			joined.WriteByte('\n')
		default:
			joined.WriteByte(' ')
		}
		joined.WriteString(line)
	}
	return joined.String()
}

func (d descriptions) addRelease(r release.Release) error {
	crds, err := upstream.CRDs(r)
	if err != nil {
		return err
	}
	structs, err := readStructs(r)
	for _, crd := range crds {
		d.addStruct(structs, crd.Spec.Names.Kind, nil, crd.Spec.Names.Kind)
		for _, version := range crd.Spec.Versions {
			d.addSchema(version.Name, crd.Spec.Names.Kind, nil, version.Schema.OpenAPIV3Schema)
		}
	}
	return err
}

func (d descriptions) addSchema(version, kind string, fields []string, s *apiextensionsv1.JSONSchemaProps) {
	switch {
	case s == nil:
	case s.Items != nil:
		d.addSchema(version, kind, fields, s.Items.Schema)
	case s.AdditionalProperties != nil:
		d.addSchema(version, kind, fields, s.AdditionalProperties.Schema)
	default:
		for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
			property, fields := s.Properties[name], append(slices.Clip(fields), name)
			d.add(version, kind, fields, property.Description)
			d.addSchema(version, kind, fields, &property)
		}
	}
}

// addType describes the fields of one of Kubernetes' own Go types.
func (d descriptions) addType(kind string, fields []string, t reflect.Type) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		t = t.Elem()
	}
	documented, ok := reflect.Zero(t).Interface().(interface{ SwaggerDoc() map[string]string })
	if !ok {
		return
	}
	for field := range t.Fields() {
		under := fields
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			under = append(slices.Clip(fields), name)
			d.add("v1", kind, under, documented.SwaggerDoc()[name])
		}
		d.addType(kind, under, field.Type)
	}
}
