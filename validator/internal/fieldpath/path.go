// Package fieldpath names places in an untyped object, and reads and writes them.
package fieldpath

import (
	"slices"
	"strconv"
	"strings"
)

// Path is a place in an object, spelt as Kubernetes does: spec.containers[0].resources.limits[nvidia.com/gpu].
// The empty Path is the object itself.
type Path string

// Child returns the path of nested fields.
func (p Path) Child(names ...string) Path {
	for _, name := range names {
		switch {
		case !isFieldName(name):
			p = p.Key(name)
		case p == "":
			p = Path(name)
		default:
			p += "." + Path(name)
		}
	}
	return p
}

func isFieldName(name string) bool {
	for _, c := range []byte(name) {
		if c == '.' || c == '[' || c == ']' || c == '/' {
			return false
		}
	}
	return name != ""
}

// Index returns the path of a list's item.
func (p Path) Index(i int) Path { return p.Key(strconv.Itoa(i)) }

// Key returns the path of a map's entry, such as a label.
func (p Path) Key(key string) Path { return p + "[" + Path(key) + "]" }

// Join appends a relative path.
func (p Path) Join(rest Path) Path {
	if p == "" || rest == "" || rest[0] == '[' {
		return p + rest
	}
	return p + "." + rest
}

// cut splits off the first step.
func (p Path) cut() (step string, rest Path) {
	s := string(p)
	if s[0] != '[' {
		end := 0
		for end < len(s) && s[end] != '.' && s[end] != '[' {
			end++
		}
		return s[:end], Path(strings.TrimPrefix(s[end:], "."))
	}
	// A key may itself hold a bracket; the closing one is followed by another step or by nothing.
	for i := 1; i < len(s); i++ {
		if s[i] == ']' && (i+1 == len(s) || s[i+1] == '.' || s[i+1] == '[') {
			return s[1:i], Path(strings.TrimPrefix(s[i+1:], "."))
		}
	}
	return s[1:], ""
}

// Steps returns the field names, keys and indices in order.
func (p Path) Steps() []string {
	var steps []string
	for p != "" {
		var step string
		step, p = p.cut()
		steps = append(steps, step)
	}
	return steps
}

// Canonical returns the one spelling of p, for use as a map key.
func (p Path) Canonical() Path {
	var canonical Path
	for _, step := range p.Steps() {
		canonical = canonical.Key(step)
	}
	return canonical
}

// Split returns the parent and the last step.
func (p Path) Split() (parent Path, last string) {
	for rest := p; rest != ""; {
		parent = Path(strings.TrimSuffix(string(p[:len(p)-len(rest)]), "."))
		last, rest = rest.cut()
	}
	return parent, last
}

// Parent returns the path without its last step.
func (p Path) Parent() Path {
	parent, _ := p.Split()
	return parent
}

// Last returns the last step.
func (p Path) Last() string {
	_, last := p.Split()
	return last
}

// Below returns what is left of p under prefix, and whether p is prefix or lies under it.
// A "*" in prefix stands for any one step.
func (p Path) Below(prefix Path) (Path, bool) {
	for prefix != "" {
		if p == "" {
			return "", false
		}
		var want, got string
		want, prefix = prefix.cut()
		got, p = p.cut()
		if want != got && want != "*" {
			return "", false
		}
	}
	return p, true
}

// Within reports whether p is prefix or lies under it.
func (p Path) Within(prefix Path) bool {
	_, ok := p.Below(prefix)
	return ok
}

// Is reports whether p names the same place as pattern, in which "*" stands for any one step.
func (p Path) Is(pattern Path) bool {
	rest, ok := p.Below(pattern)
	return ok && rest == ""
}

// EndsWith reports whether p's last steps are those of pattern, in which "*" stands for any one step.
func (p Path) EndsWith(pattern Path) bool {
	got, want := p.Steps(), pattern.Steps()
	return len(got) >= len(want) && slices.EqualFunc(got[len(got)-len(want):], want, func(g, w string) bool {
		return g == w || w == "*"
	})
}

// Name is the path's end as a message would call it: "image" or "containers[0]".
func (p Path) Name() string {
	parent, last := p.Split()
	if _, err := strconv.Atoi(last); err == nil && parent != "" {
		return parent.Name() + "[" + last + "]"
	}
	return last
}
