package judge

import (
	"bufio"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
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

var builtInKinds = []string{
	"Job", "Pod", "Node", "Namespace", "LimitRange", "PersistentVolumeClaim", "PriorityClass", "RuntimeClass", "CustomResourceDefinition",
}

// withoutForeign drops the documents that have no bearing on JobSet or Kueue, such as a Deployment or a TrainJob without its CRD.
func withoutForeign(documents []document) []document {
	kinds := slices.Clone(builtInKinds)
	for _, crd := range ofKind(objectsOf(documents), "CustomResourceDefinition") {
		kinds = append(kinds, plane.Text(crd, "spec", "names", "kind"))
	}
	concerns := func(o object) bool {
		switch g := group(o); {
		case strings.HasPrefix(g, "config."), g == "batch.volcano.sh":
			return false
		case strings.Contains(g, "jobset"), strings.Contains(g, "kueue"):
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

func kind(o object) string { return plane.Text(o, "kind") }

func name(o object) string { return plane.Text(o, "metadata", "name") }

func namespace(o object) string { return plane.Text(o, "metadata", "namespace") }

func group(o object) string {
	g, _, _ := strings.Cut(plane.Text(o, "apiVersion"), "/")
	return g
}

func ofKind(objects []object, kinds ...string) []object {
	return slices.DeleteFunc(slices.Clone(objects), func(o object) bool { return !slices.Contains(kinds, kind(o)) })
}

// fresh returns a copy that can be created: without what a server adds, and with a namespace, which a cluster-wide kind ignores.
func fresh(o object, fallbackNamespace string) object {
	copied := runtime.DeepCopyJSON(o)
	metadata := ensure(copied, "metadata")
	for _, key := range []string{"resourceVersion", "uid", "creationTimestamp", "deletionTimestamp", "managedFields"} {
		delete(metadata, key)
	}
	if namespace(copied) == "" {
		metadata["namespace"] = fallbackNamespace
	}
	return copied
}

// ensure returns the object at a path of keys, which it adds if need be.
func ensure(o object, keys ...string) object {
	for _, key := range keys {
		if plane.Child(o, key) == nil {
			o[key] = object{}
		}
		o = plane.Child(o, key)
	}
	return o
}

// number returns the integer at a path of keys, or else its default.
func number(o object, fallback int64, keys ...string) int64 {
	if n, ok := plane.Field(o, keys...).(int64); ok {
		return n
	}
	return fallback
}
