package engine

import (
	"errors"
	"maps"
	"slices"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// pairUpdates gives each object the old one of its kind, namespace and name.
func (c *check) pairUpdates() {
	if len(c.OldSources) == 0 {
		return
	}
	type identity struct {
		schema.GroupKind
		namespace, name string
	}
	olds := map[identity]*rule.Object{}
	for _, old := range inNameOrder(c.oldFiles) {
		if old.Object != nil && old.Schema != nil && old.crash == nil {
			olds[identity{old.groupKind(), old.Namespace, old.Name}] = old.Object
		}
	}
	update, paired := &rule.Update{Unreadable: slices.ContainsFunc(c.olds, (*item).isFault)}, map[*rule.Object]bool{}
	for _, it := range c.items {
		if it.Object == nil || !it.Checked() || rule.NamePath.Text(it.Text.Value) == "" {
			continue
		}
		if it.Old = olds[identity{it.groupKind(), it.Namespace, it.Name}]; it.Old != nil {
			update.Paired, paired[it.Old] = update.Paired+1, true
		}
	}
	for _, old := range c.olds {
		if old.Object != nil && !paired[old.Object] {
			update.Unpaired = append(update.Unpaired, old.Object)
		}
	}
	c.input.Update = update
}

// mergeWithOld makes the object that "kubectl apply" would leave: the stored one, with what the
// new file sets, and without what the file applied before it set and the new one does not.
func (c *check) mergeWithOld(it *item) {
	if it.Old == nil {
		return
	}
	merged, err := it.threeWayMerge()
	if err != nil {
		p := c.pass(it, rule.Apply)
		p.NotCheckedf("", "This could not be merged with the old object as kubectl does (%v), so it was checked as new.", err)
		p.Conclude(report.Skipped)
		it.Old = nil
		return
	}
	it.Value = merged
}

// stored is the old object as the server would hand it out for this update. It is nil for a create.
func (it *item) stored() map[string]any {
	if it.Old == nil {
		return nil
	}
	if it.Old.APIVersion == it.APIVersion || it.Kind == nil || it.Kind.Convert == nil {
		return it.Old.Value
	}
	converted, _ := it.Kind.Convert(it.Old.APIVersion, it.Old.Value)
	return converted
}

func (it *item) threeWayMerge() (map[string]any, error) {
	current, err := json.Marshal(it.stored())
	if err != nil {
		return nil, err
	}
	modified, err := asApplied(it.Text.Value)
	if err != nil {
		return nil, err
	}
	original := []byte(rule.AnnotationsPath.Key(corev1.LastAppliedConfigAnnotation).Text(it.Old.Text.Value))
	if !it.Old.Stored {
		if original, err = asApplied(it.Old.Text.Value); err != nil {
			return nil, err
		}
	}
	var result []byte
	if it.Schema.BuiltIn {
		result, err = mergeBuiltIn(original, modified, current, it.Kind.NewView())
	} else {
		result, err = mergeCustom(original, modified, current)
	}
	if err != nil {
		return nil, err
	}
	var merged map[string]any
	err = json.Unmarshal(result, &merged)
	return merged, err
}

// asApplied is a file as kubectl sends it. That always has annotations, as kubectl adds
// one of its own, so dropping the last of the user's does not delete those that others set.
func asApplied(value map[string]any) ([]byte, error) {
	if meta, ok := value["metadata"].(map[string]any); ok && meta["annotations"] == nil {
		value, meta = maps.Clone(value), maps.Clone(meta)
		value["metadata"], meta["annotations"] = meta, map[string]any{}
	}
	return json.Marshal(value)
}

func mergeCustom(original, modified, current []byte) ([]byte, error) {
	patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(original, modified, current)
	if err != nil {
		return nil, err
	}
	return jsonpatch.MergePatch(current, patch)
}

func mergeBuiltIn(original, modified, current []byte, goValue any) (merged []byte, err error) {
	// The library panics on a merge key that is a list or a map.
	defer func() {
		if recover() != nil {
			err = errors.New("a list's item has a key of the wrong type")
		}
	}()
	lookup, err := strategicpatch.NewPatchMetaFromStruct(goValue)
	if err != nil {
		return nil, err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(original, modified, current, lookup, true)
	if err != nil {
		return nil, err
	}
	return strategicpatch.StrategicMergePatchUsingLookupPatchMeta(current, patch, lookup)
}
