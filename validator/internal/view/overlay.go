package view

import (
	"encoding/json"
	"reflect"

	"k8s.io/apimachinery/pkg/api/resource"
	utiljson "k8s.io/apimachinery/pkg/util/json"
)

// Overlay writes what JSON would make of *typed over the object that it was filled from, and removes nothing.
// Fields that the object lacks are added only if add is set. Kubernetes' own converter could
// serve, but warming its cache took a third of a first check.
func Overlay(object map[string]any, typed any, add bool) {
	overlay(object, reflect.ValueOf(typed), add)
}

func overlay(value any, typed reflect.Value, add bool) any {
	kind := typed.Kind()
	if (kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Slice) && typed.IsNil() {
		return value
	}
	if kind == reflect.Pointer {
		return overlay(value, typed.Elem(), add)
	}
	switch {
	case kind == reflect.Struct:
		return overlayStruct(value, typed, add)
	case kind == reflect.Map:
		fields := asMap(value)
		for entries := typed.MapRange(); entries.Next(); {
			overlayField(fields, entries.Key().String(), entries.Value(), add)
		}
		return fields
	case kind == reflect.Slice && typed.Type().Elem().Kind() != reflect.Uint8:
		items, _ := value.([]any)
		if items == nil || len(items) != typed.Len() {
			items = make([]any, typed.Len())
		}
		for i := range items {
			items[i] = overlay(items[i], typed.Index(i), add)
		}
		return items
	case value != nil:
		return value
	case kind == reflect.String:
		return typed.String()
	case kind == reflect.Bool:
		return typed.Bool()
	case typed.CanInt():
		return typed.Int()
	}
	return nil
}

// marshalled returns what a type that writes itself makes of a value, unless that is null.
func marshalled(typed, value any) any {
	if amount, isQuantity := typed.(resource.Quantity); isQuantity {
		return amount.String()
	}
	var normalised any
	if text, err := json.Marshal(typed); err != nil || utiljson.Unmarshal(text, &normalised) != nil || normalised == nil {
		return value
	}
	return normalised
}

func asMap(value any) map[string]any {
	if fields, _ := value.(map[string]any); fields != nil {
		return fields
	}
	return map[string]any{}
}

func overlayStruct(value any, typed reflect.Value, add bool) any {
	known := structOf(typed.Type())
	if known.marshals {
		return marshalled(typed.Interface(), value)
	}
	fields := asMap(value)
	for _, field := range known.fields {
		if content := typed.FieldByIndex(field.index); !field.omits(content) {
			overlayField(fields, field.name, content, add)
		}
	}
	return fields
}

func overlayField(fields map[string]any, name string, typed reflect.Value, add bool) {
	if existing, present := fields[name]; present || add {
		fields[name] = overlay(existing, typed, add)
	}
}
