package recorder

import (
	"context"
	"fmt"
	"maps"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
)

const dryRunStrictly = "?dryRun=All&fieldValidation=Strict"

// dryRunDirectly sends the requests that "kubectl apply --dry-run=server" would, at a small part of its cost.
func (r *Recorder) dryRunDirectly(ctx context.Context, o object, home string) error {
	var header struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
	}
	if err := json.Unmarshal(encode(o), &header); err != nil {
		return &plane.Refusal{Message: "unable to decode: " + err.Error()}
	}
	resource, err := r.Resource(ctx, o)
	if err != nil {
		return err
	}
	o = runtime.DeepCopyJSON(o)
	switch metadata := ensure(o, "metadata"); {
	case !resource.Namespaced:
		delete(metadata, "namespace")
	case namespace(o) == "":
		metadata["namespace"] = home
	}
	if !generated(o) {
		if name(o) == "" {
			return &plane.Refusal{Message: "resource name may not be empty"}
		}
		stored, err := r.Call(ctx, http.MethodGet, resource.Path(o), nil)
		if err == nil {
			return r.dryRunPatch(ctx, resource.Path(o), stored, o)
		}
		if !plane.HasCode(err, http.StatusNotFound) {
			return err
		}
		o = applied(o)
	}
	delete(plane.Child(o, "metadata"), "resourceVersion")
	_, err = r.Call(ctx, http.MethodPost, resource.Collection(namespace(o))+dryRunStrictly, o)
	return err
}

func (r *Recorder) dryRunPatch(ctx context.Context, path string, stored, o object) error {
	original := plane.Text(stored, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	patch, err := threeWayPatch(o, []byte(original), encode(annotated(o)), encode(stored))
	if err != nil {
		return &plane.Refusal{Message: fmt.Sprintf("error when creating patch: %v", err)}
	}
	if string(patch.JSON) != "{}" {
		_, err = r.Call(ctx, http.MethodPatch, path+dryRunStrictly, patch)
	}
	return err
}

func threeWayPatch(o object, original, modified, current []byte) (_ plane.Patch, err error) {
	// The strategic merge panics on a list as a merge key's value. So does kubectl, and nothing is applied.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	typed, err := scheme.Scheme.New(schema.FromAPIVersionAndKind(plane.Text(o, "apiVersion"), kind(o)))
	if err != nil {
		patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(original, modified, current)
		return plane.Patch{Type: string(types.MergePatchType), JSON: patch}, err
	}
	strategies, err := strategicpatch.NewPatchMetaFromStruct(typed)
	if err != nil {
		return plane.Patch{}, err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(original, modified, current, strategies, true)
	return plane.Patch{Type: string(types.StrategicMergePatchType), JSON: patch}, err
}

// annotated adds the note of what was applied, from which the next apply learns what to remove.
func annotated(o object) object {
	annotations := ensure(o, "metadata", "annotations")
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	annotations[corev1.LastAppliedConfigAnnotation] = string(encode(o)) + "\n"
	return o
}

// applied makes o what "kubectl apply" sends to create it.
func applied(o object) object {
	dropNulls(annotated(o))
	return o
}

func dropNulls(o object) {
	walk(o, func(o object) { maps.DeleteFunc(o, func(_ string, value any) bool { return value == nil }) })
}

func encode(o object) []byte {
	encoded, _ := json.Marshal(o) // It was decoded from JSON.
	return encoded
}
