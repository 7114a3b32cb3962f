package policy

import (
	"cmp"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
)

// traced is a map that tells the evaluation what is read of it, and that answers with CEL's unknown for what the input cannot show.
type traced struct {
	traits.Mapper
	e        *evaluation
	variable string
	path     fieldpath.Path
	entries  map[string]any
}

func (e *evaluation) trace(variable string, path fieldpath.Path, value any) ref.Val {
	switch v := value.(type) {
	case map[string]any:
		return traced{types.NewStringInterfaceMap(types.DefaultTypeAdapter, v), e, variable, path, v}
	case []any:
		items := make([]ref.Val, len(v))
		for i, item := range v {
			items[i] = e.trace(variable, path.Index(i), item)
		}
		return types.NewRefValList(types.DefaultTypeAdapter, items)
	}
	return types.DefaultTypeAdapter.NativeToValue(value)
}

func (e *evaluation) unknowable(dependsOn string) ref.Val {
	e.unknown = cmp.Or(e.unknown, dependsOn)
	return types.NewUnknown(0, nil)
}

func (t traced) dependsOn(path fieldpath.Path, value any) string {
	if t.variable == "request" && (path.Is("userInfo") || path.Is("options")) {
		return whoAsks
	}
	return t.e.request.Unknown(t.variable, path, value)
}

// Find implements traits.Mapper.
func (t traced) Find(key ref.Val) (ref.Val, bool) {
	name, isText := key.(types.String)
	if !isText {
		return t.Mapper.Find(key)
	}
	path := t.path.Key(string(name))
	value, found := t.entries[string(name)]
	if on := t.dependsOn(path, value); on != "" {
		return t.e.unknowable(on), true
	}
	if t.variable == Object {
		t.e.read = path
	}
	if !found {
		return nil, false
	}
	return t.e.trace(t.variable, path, value), true
}

// Get implements traits.Indexer.
func (t traced) Get(key ref.Val) ref.Val {
	if value, found := t.Find(key); found {
		return value
	}
	return t.Mapper.Get(key)
}

// Contains implements traits.Container.
func (t traced) Contains(key ref.Val) ref.Val {
	value, found := t.Find(key)
	if found && types.IsUnknown(value) {
		return value
	}
	return types.Bool(found)
}

// Iterator implements traits.Iterable.
func (t traced) Iterator() traits.Iterator {
	t.count()
	return t.Mapper.Iterator()
}

// Size implements traits.Sizer.
func (t traced) Size() ref.Val {
	t.count()
	return t.Mapper.Size()
}

// Equal implements ref.Val.
func (t traced) Equal(other ref.Val) ref.Val {
	t.count()
	return t.Mapper.Equal(other)
}

// count notes that the result rests on all the entries.
func (t traced) count() { t.e.counted = cmp.Or(t.e.counted, t.dependsOn(t.path.Key("*"), nil)) }
