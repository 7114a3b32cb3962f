package view

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

type structField struct {
	index               []int
	omitEmpty, omitZero bool
}

var fieldsByType sync.Map

// fieldsOf maps a struct's JSON names to its fields, through inlined structs.
func fieldsOf(t reflect.Type) map[string]structField {
	if known, ok := fieldsByType.Load(t); ok {
		return known.(map[string]structField)
	}
	fields := map[string]structField{}
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case name == "" && field.Anonymous && field.Type.Kind() == reflect.Struct:
			for name, inner := range fieldsOf(field.Type) {
				inner.index = slices.Concat(field.Index, inner.index)
				fields[name] = inner
			}
		case name != "" && name != "-":
			fields[name] = structField{field.Index, strings.Contains(options, "omitempty"), strings.Contains(options, "omitzero")}
		}
	}
	fieldsByType.Store(t, fields)
	return fields
}

// omits reports whether JSON leaves the field out when it has this value.
func (f structField) omits(value reflect.Value) bool {
	switch kind := value.Kind(); {
	case f.omitEmpty && (kind == reflect.Map || kind == reflect.Slice):
		return value.Len() == 0
	case f.omitZero || f.omitEmpty && kind != reflect.Struct:
		return value.IsZero()
	}
	return false
}
