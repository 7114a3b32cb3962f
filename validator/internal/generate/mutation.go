package generate

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

// Mutation returns a valid manifest with one to three random changes. A quarter are updates of the unchanged manifest.
func Mutation(seed int) validator.Request {
	d, c := newRandom(seed), loadCorpus()
	m := mutator{d, c, runtime.DeepCopyJSON(pick(d, pick(d, c.jobSets, c.jobSets, c.jobSets, c.jobs, c.queues, c.queues)...))}
	m.chooseVersion()
	var request validator.Request
	if d.percent(25) {
		m.toggleSuspension()
		request.Old = file("old.yaml", m.root)
		m.toggleSuspension()
	}
	m.change(pick(d, 1, 1, 1, 1, 2, 2, 3))
	request.Files = file("mutation.yaml", m.root)
	return request
}

type mutator struct {
	random
	*corpus
	root object
}

// chooseVersion turns some objects into v1beta1, of the kinds that are written alike in both versions.
func (m mutator) chooseVersion() {
	differ := []any{"ClusterQueue", "MultiKueueCluster", "Workload"}
	if m.root["apiVersion"] == "kueue.x-k8s.io/v1beta2" && !slices.Contains(differ, m.root["kind"]) && m.percent(40) {
		m.root["apiVersion"] = "kueue.x-k8s.io/v1beta1"
	}
}

func (m mutator) toggleSuspension() {
	if (m.root["kind"] == "JobSet" || m.root["kind"] == "Job") && m.percent(35) {
		spec := m.root["spec"].(object)
		spec["suspend"] = spec["suspend"] != true
	}
}

func (m mutator) change(times int) {
	for range times {
		for !m.mutate() {
			continue
		}
	}
}

// mutate tries a change at a random place, and reports whether the place allowed it.
func (m mutator) mutate() bool {
	places := slots(m.root)
	if len(places) == 0 {
		return true
	}
	s := pick(m.random, places...)
	switch roll := m.IntN(100); {
	case roll < 12:
		s.drop()
		return true
	case roll < 17:
		s.set(m.retyped(s.value))
		return true
	case roll < 18:
		return misspell(s)
	case roll < 30:
		return m.duplicate(s)
	case roll < 62:
		return m.boundary(s)
	case roll < 74:
		return m.swap(s)
	}
	return m.graft(s)
}

func (m mutator) retyped(value any) any {
	if text, ok := value.(string); ok {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return n
		}
	}
	switch value.(type) {
	case object, []any:
		return pick[any](m.random, nil, nil, object{}, []any{}, "text", []any{value})
	}
	return pick[any](m.random, nil, nil, fmt.Sprint(value), int64(7), 1.5, true, object{}, []any{value})
}

func misspell(s slot) bool {
	if s.owner == nil {
		return false
	}
	s.drop()
	s.owner[strings.ToUpper(s.key[:1])+s.key[1:]] = s.value
	return true
}

// duplicate repeats an item of a list as it is, or under new names until the list is as long as some limit.
func (m mutator) duplicate(s slot) bool {
	list, _ := s.value.([]any)
	if len(list) == 0 {
		return false
	}
	item := pick(m.random, list...)
	if m.percent(50) {
		s.set(append(list, runtime.DeepCopyJSONValue(item)))
		return true
	}
	for length := pick(m.random, len(list)+1, len(list)+1, len(list)+1, 8, 9, 16, 17, 18, 19, 21); len(list) < length; {
		list = append(list, numbered(runtime.DeepCopyJSONValue(item), len(list)))
	}
	s.set(list)
	return true
}

func numbered(item any, number int) any {
	switch item := item.(type) {
	case string:
		return item + strconv.Itoa(number)
	case object:
		for _, key := range []string{"name", "key", "nodeLabel"} {
			if value, ok := item[key]; ok {
				item[key] = numbered(value, number)
			}
		}
	}
	return item
}

func (m mutator) boundary(s slot) bool {
	switch value := s.value.(type) {
	case bool:
		s.set(!value)
	case int64:
		s.set(pick(m.random, -1, -1, 0, 0, 1, value-1, value+1, value+1, 11, 512, 65535, 65536, 100000, 100001, math.MaxInt32, math.MaxInt32+1))
	case string:
		if _, err := resource.ParseQuantity(value); err == nil {
			s.set(pick[any](m.random, "0", "-1", "1", "3", "0.5", 0.5, "1500m", "0.0001", "1e3", "1GB", "100Gi", "9Ei", "", " 1", int64(2)))
		} else {
			s.set(m.boundaryText(value))
		}
	default:
		return false
	}
	return true
}

func (m mutator) boundaryText(text string) string {
	if m.percent(35) {
		length := pick(m.random, 15, 16, m.between(38, 62), m.between(38, 62), 63, 64, 128, 129, 253, 254, 317)
		return (text + strings.Repeat("x", length))[:length]
	}
	return pick(m.random, "", "", text+"2", text+"2", text+"2", "7"+text, text+"-", text+"_b", text+".b", text+"/b", text+" ",
		"../"+text, text+"é", strings.ToUpper(text), strings.ToLower(text), "(")
}

// swap puts in what the same key holds elsewhere, or another name of this manifest, which redirects a reference.
func (m mutator) swap(s slot) bool {
	candidates := m.values[s.key]
	if _, isText := s.value.(string); isText && m.percent(40) {
		candidates = nil
		for _, other := range slots(m.root) {
			if other.key == "name" {
				candidates = append(candidates, other.value)
			}
		}
	}
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(other any) bool {
		return fmt.Sprintf("%T", other) != fmt.Sprintf("%T", s.value) || fmt.Sprint(other) == fmt.Sprint(s.value)
	})
	if len(candidates) > 0 {
		s.set(runtime.DeepCopyJSONValue(pick(m.random, candidates...)))
	}
	return len(candidates) > 0
}

// graft gives an object a field that its like has elsewhere.
func (m mutator) graft(s slot) bool {
	target, ok := s.value.(object)
	fields := m.fields[s.role(m.root)]
	// Objects with much to choose from are the interesting ones.
	if !ok || len(fields) <= m.IntN(12) {
		return false
	}
	maps.Copy(target, runtime.DeepCopyJSON(pick(m.random, fields...)))
	return true
}
