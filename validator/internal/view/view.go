// Package view reads an untyped object into a Go type, for rules to read.
package view

import (
	"encoding/base64"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
)

// TypeError is a value that its Go type cannot hold.
type TypeError struct {
	Path  fieldpath.Path
	Value any
	Type  reflect.Type
}

// Fill sets *target from value as Kubernetes' JSON decoder would. That decoder stops at the first
// wrong type and does not say where it is; Fill leaves each at its zero value, and returns them all.
func Fill(target any, value any) []TypeError {
	typeErrors := fill(reflect.ValueOf(target).Elem(), value)
	slices.SortFunc(typeErrors, func(a, b TypeError) int { return strings.Compare(string(a.Path), string(b.Path)) })
	return typeErrors
}

// fill returns typeErrors with paths relative to target, so that a clean object builds no path at all.
func fill(target reflect.Value, value any) []TypeError {
	if value == nil {
		return nil
	}
	if target.Kind() == reflect.Pointer {
		pointer := reflect.New(target.Type().Elem())
		typeErrors := fill(pointer.Elem(), value)
		if len(typeErrors) == 0 || typeErrors[0].Path != "" {
			target.Set(pointer)
		}
		return typeErrors
	}
	if custom, ok := target.Addr().Interface().(json.Unmarshaler); ok {
		if unmarshal(custom, value) {
			return nil
		}
		target.SetZero()
		return []TypeError{{"", value, target.Type()}}
	}
	switch v := value.(type) {
	case map[string]any:
		if target.Kind() == reflect.Struct {
			return fillStruct(target, v)
		} else if target.Kind() == reflect.Map {
			return fillMap(target, v)
		}
	case []any:
		if target.Kind() == reflect.Slice {
			return fillSlice(target, v)
		}
	}
	if !setScalar(target, value) {
		return []TypeError{{"", value, target.Type()}}
	}
	return nil
}

// unmarshal fills a type that reads itself.
func unmarshal(target json.Unmarshaler, value any) bool {
	if amount, isQuantity := target.(*resource.Quantity); isQuantity {
		if Outsized(value) {
			return false
		}
		// Most are text that needs no trimming, and so no trip through JSON.
		text, _ := value.(string)
		if parsed, err := resource.ParseQuantity(text); err == nil {
			*amount = parsed
			return true
		}
	}
	text, err := json.Marshal(value)
	return err == nil && target.UnmarshalJSON(text) == nil
}

// Outsized holds for a quantity such as "1e99999999", on which Kubernetes' exact arithmetic runs for minutes.
func Outsized(value any) bool {
	const mostDigits, mostExponentDigits = 1000, 3
	text, _ := value.(string)
	text = strings.TrimSpace(text)
	number := strings.TrimRight(text, "0123456789")
	hasExponent := strings.HasSuffix(strings.ToLower(strings.TrimRight(number, "+-")), "e") && strings.Trim(number, "0123456789.+-eE") == ""
	return hasExponent && len(text)-len(number) > mostExponentDigits || len(text) > mostDigits
}

func setScalar(target reflect.Value, value any) bool {
	source := reflect.ValueOf(value)
	switch {
	case target.Kind() == reflect.Interface:
		target.Set(source)
	case target.Kind() == reflect.String && source.Kind() == reflect.String:
		target.SetString(source.String())
	case target.Kind() == reflect.Bool && source.Kind() == reflect.Bool:
		target.SetBool(source.Bool())
	case target.CanInt() && source.CanInt() && !target.OverflowInt(source.Int()):
		target.SetInt(source.Int())
	case target.CanFloat() && (source.CanFloat() || source.CanInt()):
		target.Set(source.Convert(target.Type()))
	case target.Type() == reflect.TypeFor[[]byte]() && source.Kind() == reflect.String:
		decoded, err := base64.StdEncoding.DecodeString(source.String())
		target.SetBytes(decoded)
		return err == nil
	default:
		return false
	}
	return true
}

func fillStruct(target reflect.Value, fields map[string]any) (typeErrors []TypeError) {
	known := structOf(target.Type()).byName
	for name, value := range fields {
		if field, ok := known[name]; ok {
			for _, typeError := range fill(target.FieldByIndex(field.index), value) {
				typeErrors = append(typeErrors, typeError.under(fieldpath.Path("").Child(name)))
			}
		}
	}
	return typeErrors
}

func fillMap(target reflect.Value, entries map[string]any) (typeErrors []TypeError) {
	target.Set(reflect.MakeMapWithSize(target.Type(), len(entries)))
	name, entry := reflect.New(target.Type().Key()).Elem(), reflect.New(target.Type().Elem()).Elem()
	for key, value := range entries {
		name.SetString(key)
		entry.SetZero()
		for _, typeError := range fill(entry, value) {
			typeErrors = append(typeErrors, typeError.under(fieldpath.Path("").Key(key)))
		}
		target.SetMapIndex(name, entry)
	}
	return typeErrors
}

func fillSlice(target reflect.Value, items []any) (typeErrors []TypeError) {
	target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	for i, item := range items {
		for _, typeError := range fill(target.Index(i), item) {
			typeErrors = append(typeErrors, typeError.under(fieldpath.Path("").Index(i)))
		}
	}
	return typeErrors
}

func (m TypeError) under(parent fieldpath.Path) TypeError {
	m.Path = parent.Join(m.Path)
	return m
}
