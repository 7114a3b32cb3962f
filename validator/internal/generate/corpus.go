package generate

import (
	"embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

//go:embed valid parts.yaml kind_parts.yaml
var data embed.FS

// corpus is the valid manifests, and what mutations borrow from them.
type corpus struct {
	jobSets, jobs, queues []object
	// values holds every value by its key, and fields every field by the role of its object.
	values map[string][]any
	fields map[string][]object
}

var loadCorpus = sync.OnceValue(func() *corpus {
	c := &corpus{jobSets: readData("valid/jobsets.yaml"), jobs: readData("valid/jobs.yaml"), queues: readData("valid/queues.yaml")}
	c.learn(slices.Concat(c.jobSets, c.jobs, c.queues), "parts.yaml")
	return c
})

// learn collects the values and fields of valid manifests, and the fields that some files list.
func (c *corpus) learn(roots []object, partFiles ...string) {
	c.values, c.fields = map[string][]any{}, map[string][]object{}
	for _, root := range roots {
		for _, s := range slots(root) {
			c.values[s.key] = append(c.values[s.key], s.value)
			if fields, ok := s.value.(object); ok {
				for _, key := range slices.Sorted(maps.Keys(fields)) {
					c.addField(s.role(root), object{key: fields[key]})
				}
			}
		}
	}
	for _, file := range partFiles {
		for role, parts := range readData(file)[0] {
			for _, part := range parts.([]any) {
				c.addField(role, part.(object))
			}
		}
	}
}

func (c *corpus) addField(role string, field object) {
	same := func(other object) bool { return string(must(json.Marshal(other))) == string(must(json.Marshal(field))) }
	if !slices.ContainsFunc(c.fields[role], same) {
		c.fields[role] = append(c.fields[role], field)
	}
}

func readData(path string) []object {
	var objects []object
	for text := range strings.SplitSeq(string(must(data.ReadFile(path))), "---\n") {
		var o object
		err := json.Unmarshal(must(yaml.YAMLToJSON([]byte(text))), &o)
		objects = append(objects, must(o, err))
	}
	return objects
}

// slot is a place in a manifest that holds a value.
type slot struct {
	// key is the value's key, or its list's.
	key   string
	value any
	set   func(any)
	drop  func()
	// owner is the object that has the key. It is nil for an item of a list.
	owner object
}

// slots lists every place below the root, in a fixed order. It leaves out the version and kind of an object that has metadata.
func slots(root object) []slot {
	var all []slot
	var visit func(slot)
	visitFields := func(o object) {
		for _, key := range slices.Sorted(maps.Keys(o)) {
			if o["metadata"] == nil || key != "apiVersion" && key != "kind" {
				visit(slot{key, o[key], func(v any) { o[key] = v }, func() { delete(o, key) }, o})
			}
		}
	}
	visit = func(s slot) {
		all = append(all, s)
		switch value := s.value.(type) {
		case object:
			visitFields(value)
		case []any:
			for i, item := range value {
				visit(slot{s.key, item, func(v any) { value[i] = v }, func() { s.set(slices.Delete(value, i, i+1)) }, nil})
			}
		}
	}
	visitFields(root)
	return all
}

// role names what an object is for, so that it can take fields from its like.
func (s slot) role(root object) string {
	fields, _ := s.value.(object)
	switch {
	case s.key == "initContainers":
		return "containers"
	case s.key == "limits":
		return "requests"
	case s.key != "spec":
		return s.key
	case fields["containers"] != nil:
		return "pod.spec"
	case s.owner["kind"] == "Deployment", s.owner["kind"] == "StatefulSet", fields["mlPolicy"] != nil:
		return root["kind"].(string) + ".spec"
	case fields["template"] != nil:
		return "job.spec"
	case fields["accessModes"] != nil:
		return "claim.spec"
	}
	return root["kind"].(string) + ".spec"
}
