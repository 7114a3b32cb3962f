package demand

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Settings is the "resources" of Kueue's Configuration, which says how requests become demand for quota.
type Settings struct {
	// QuotaCheckStrategy is BlockUndeclared, IgnoreUndeclared or empty.
	QuotaCheckStrategy      string               `json:"quotaCheckStrategy"`
	ExcludeResourcePrefixes []string             `json:"excludeResourcePrefixes"`
	Transformations         []Transformation     `json:"transformations"`
	DeviceClassMappings     []DeviceClassMapping `json:"deviceClassMappings"`
}

// IgnoreUndeclared is the QuotaCheckStrategy under which a ClusterQueue need not cover every resource.
const IgnoreUndeclared = "IgnoreUndeclared"

// Transformation turns one requested resource into others.
type Transformation struct {
	Input corev1.ResourceName `json:"input"`
	// Strategy is Replace, or else the input is retained.
	Strategy   string              `json:"strategy"`
	MultiplyBy corev1.ResourceName `json:"multiplyBy"`
	Outputs    corev1.ResourceList `json:"outputs"`
}

// Retains reports whether the input is still charged.
func (t Transformation) Retains() bool { return t.Strategy != "Replace" }

// DeviceClassMapping names the quota resource that stands for some device classes.
type DeviceClassMapping struct {
	Name             corev1.ResourceName   `json:"name"`
	DeviceClassNames []corev1.ResourceName `json:"deviceClassNames"`
	// Sources make Kueue count what the devices hold, such as memory, which only a cluster's ResourceSlices tell.
	Sources []struct{} `json:"sources"`
}

// MappingOf returns the mapping of a device class, or nil.
func (s *Settings) MappingOf(class string) *DeviceClassMapping {
	for i, mapping := range s.DeviceClassMappings {
		if slices.Contains(mapping.DeviceClassNames, corev1.ResourceName(class)) {
			return &s.DeviceClassMappings[i]
		}
	}
	return nil
}

// Charge applies the exclusions, and then the transformations. Before v0.19, a resource
// that is both requested and yielded may be counted either way: ambiguous is one such.
func (s *Settings) Charge(requests corev1.ResourceList, beforeV19 bool) (charged corev1.ResourceList, ambiguous corev1.ResourceName) {
	kept := maps.Clone(requests)
	maps.DeleteFunc(kept, func(name corev1.ResourceName, _ resource.Quantity) bool {
		return slices.ContainsFunc(s.ExcludeResourcePrefixes, func(prefix string) bool { return strings.HasPrefix(string(name), prefix) })
	})
	if len(s.Transformations) == 0 {
		return kept, ""
	}
	charged, generated := maps.Clone(kept), corev1.ResourceList{}
	for _, t := range s.Transformations {
		input, requested := kept[t.Input]
		if !requested {
			continue
		}
		if factor, ok := kept[t.MultiplyBy]; ok {
			input = product(input, factor)
		}
		for name, factor := range t.Outputs {
			addTo(generated, name, product(input, factor))
		}
		if !t.Retains() {
			delete(charged, t.Input)
		} else if beforeV19 {
			charged[t.Input] = input
		}
	}
	for name, amount := range generated {
		if _, both := charged[name]; both && beforeV19 {
			ambiguous = max(ambiguous, name)
		}
		if amount.Sign() < 0 {
			amount = resource.Quantity{}
		}
		addTo(charged, name, amount)
	}
	return charged, ambiguous
}

func addTo(list corev1.ResourceList, name corev1.ResourceName, amount resource.Quantity) {
	sum := list[name].DeepCopy()
	sum.Add(amount)
	list[name] = sum
}

func product(a, b resource.Quantity) resource.Quantity {
	a, b = a.DeepCopy(), b.DeepCopy()
	exact := a.AsDec()
	return *resource.NewDecimalQuantity(*exact.Mul(exact, b.AsDec()), a.Format)
}
