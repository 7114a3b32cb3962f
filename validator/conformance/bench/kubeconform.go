package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema/upstream"
)

// compareCommands times the two programs in turn, on one file of so many JobSets.
func compareCommands(ctx context.Context, dir, kubeconform string, jobSets, runs int) (comparison, error) {
	input, schemas := filepath.Join(dir, "input.yaml"), filepath.Join(dir, "{{.ResourceKind}}.json")
	if err := errors.Join(writeInput(input, jobSets), writeSchema(filepath.Join(dir, "jobset.json"))); err != nil {
		return comparison{}, err
	}
	return compare(runs, func() (timing, error) { return timed(exec.CommandContext(ctx, ourProgram, input)) }, func() (timing, error) {
		return timed(exec.CommandContext(ctx, kubeconform, "-strict", "-schema-location", schemas, input))
	})
}

func writeInput(file string, jobSets int) error {
	sample, err := os.ReadFile(sampleFile)
	if err != nil {
		return err
	}
	var text strings.Builder
	for i := range jobSets {
		text.WriteString("---\n" + strings.ReplaceAll(string(sample), "train", fmt.Sprint("train", i)))
	}
	return os.WriteFile(file, []byte(text.String()), 0o600)
}

// writeSchema writes JobSet's schema in the strict form that kubeconform reads.
func writeSchema(file string) error {
	crds, err := upstream.CRDs(release.JobSet.Default())
	if err != nil {
		return err
	}
	text, err := json.Marshal(closed(*crds[0].Spec.Versions[0].Schema.OpenAPIV3Schema))
	if err != nil {
		return err
	}
	return os.WriteFile(file, text, 0o600)
}

func closed(schema apiextensionsv1.JSONSchemaProps) apiextensionsv1.JSONSchemaProps {
	for name, property := range schema.Properties {
		schema.Properties[name] = closed(property)
		schema.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{}
	}
	if schema.Items != nil {
		schema.Items.Schema = new(closed(*schema.Items.Schema))
	}
	return schema
}
