package recorder

import (
	"bufio"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
)

type object = plane.Object

// document is one YAML document. kubectl gets its text, and the API its objects.
type document struct {
	text string
	// objects holds the items of a List. It is empty if the text cannot be read as objects with a version and a kind.
	objects []object
}

func readDocuments(files []validator.File, values map[string]string) []document {
	var documents []document
	for _, file := range files {
		text := render(file.Text, values)
		for reader := utilyaml.NewYAMLReader(bufio.NewReader(strings.NewReader(text))); ; {
			part, err := reader.Read()
			if errors.Is(err, io.EOF) {
				break
			}
			if err != nil {
				documents = append(documents, document{text: text})
				break
			}
			if encoded, _ := yaml.YAMLToJSON(part); string(encoded) != "null" {
				documents = append(documents, document{string(part), decode(encoded)})
			}
		}
	}
	return documents
}

var variable = regexp.MustCompile(`\$(\w+|\{\w+\})`)

// render does what envsubst does when it is given the names to replace.
func render(text string, values map[string]string) string {
	return variable.ReplaceAllStringFunc(text, func(use string) string {
		if value, supplied := values[strings.Trim(use, "${}")]; supplied {
			return value
		}
		return use
	})
}

func decode(encoded []byte) []object {
	var decoded object
	if json.Unmarshal(encoded, &decoded) != nil {
		return nil
	}
	objects := []object{decoded}
	if strings.HasSuffix(kind(decoded), "List") {
		objects = plane.Objects(decoded, "items")
	}
	if slices.ContainsFunc(objects, func(o object) bool { return kind(o) == "" || plane.Text(o, "apiVersion") == "" }) {
		return nil
	}
	return objects
}

func objectsOf(documents []document) []object {
	var objects []object
	for _, d := range documents {
		objects = append(objects, d.objects...)
	}
	return objects
}

const (
	policyKind  = "ValidatingAdmissionPolicy"
	bindingKind = "ValidatingAdmissionPolicyBinding"
)

var builtInKinds = []string{
	"Job", "CronJob", "Deployment", "StatefulSet", "Pod", "Node", "Namespace", "LimitRange", "ResourceQuota", "PersistentVolumeClaim",
	"PriorityClass", "RuntimeClass", "DeviceClass", "ResourceClaimTemplate", "CustomResourceDefinition", policyKind, bindingKind,
}

// operatorKinds leaves out the kinds that other projects add to the same API groups.
var operatorKinds = slices.Concat(jobKinds, []string{"TrainingRuntime", "ClusterTrainingRuntime"})

func installedGroup(group string) bool {
	return group == "jobset.x-k8s.io" || group == "kueue.x-k8s.io" ||
		slices.ContainsFunc(plane.OtherOperators, func(o plane.Operator) bool { return o.Group == group })
}

// withoutForeign drops the documents that have no bearing on a job, such as a Service or a kind without its CRD.
func withoutForeign(documents []document) []document {
	kinds := slices.Clone(builtInKinds)
	for _, policy := range ofKind(objectsOf(documents), policyKind) {
		kinds = append(kinds, plane.Text(policy, "spec", "paramKind", "kind"))
	}
	for _, crd := range ofKind(objectsOf(documents), "CustomResourceDefinition") {
		kinds = append(kinds, plane.Text(crd, "spec", "names", "kind"))
	}
	concerns := func(o object) bool {
		switch g := group(o); {
		case strings.HasPrefix(g, "config."), g == "batch.volcano.sh":
			return false
		case strings.Contains(g, "jobset"), strings.Contains(g, "kueue"), installedGroup(g) && slices.Contains(operatorKinds, kind(o)):
			return true
		}
		return strings.EqualFold(kind(o), "JobSet") || slices.Contains(kinds, kind(o))
	}
	return slices.DeleteFunc(slices.Clone(documents), func(d document) bool {
		return len(d.objects) > 0 && !slices.ContainsFunc(d.objects, concerns)
	})
}

// kueueConfiguration finds Kueue's Configuration, bare or in its ConfigMap.
func kueueConfiguration(objects []object) object {
	for _, o := range objects {
		if kind(o) == "Configuration" && group(o) == "config.kueue.x-k8s.io" {
			return o
		}
		if kind(o) != "ConfigMap" {
			continue
		}
		for _, key := range slices.Sorted(maps.Keys(plane.Child(o, "data"))) {
			embedded := readDocuments([]validator.File{{Text: plane.Text(o, "data", key)}}, nil)
			if configuration := kueueConfiguration(objectsOf(embedded)); configuration != nil {
				return configuration
			}
		}
	}
	return nil
}
