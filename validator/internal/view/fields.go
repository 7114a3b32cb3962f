package view

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A structType is what JSON makes of a Go struct.
type structType struct {
	// fields has those of inlined structs too.
	fields []*structField
	byName map[string]*structField
	// marshals is set for one that writes itself.
	marshals bool
}

type structField struct {
	name                string
	index               []int
	omitEmpty, omitZero bool
}

var structTypes sync.Map

func structOf(t reflect.Type) *structType {
	if known, ok := structTypes.Load(t); ok {
		return known.(*structType)
	}
	s := &structType{byName: map[string]*structField{}, marshals: t.Implements(reflect.TypeFor[json.Marshaler]())}
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case name == "" && field.Anonymous && field.Type.Kind() == reflect.Struct:
			for _, inner := range structOf(field.Type).fields {
				s.byName[inner.name] = &structField{inner.name, slices.Concat(field.Index, inner.index), inner.omitEmpty, inner.omitZero}
			}
		case name != "" && name != "-":
			s.byName[name] = &structField{name, field.Index, strings.Contains(options, "omitempty"), strings.Contains(options, "omitzero")}
		}
	}
	s.fields = slices.Collect(maps.Values(s.byName))
	structTypes.Store(t, s)
	return s
}

// omits reports whether JSON leaves the field out when it has this value.
func (f *structField) omits(value reflect.Value) bool {
	switch kind := value.Kind(); {
	case f.omitEmpty && (kind == reflect.Map || kind == reflect.Slice):
		return value.Len() == 0
	case f.omitZero || f.omitEmpty && kind != reflect.Struct:
		return value.IsZero()
	}
	return false
}
