package recorder

import "testing"

func TestAListAsAMergeKeyIsAnErrorAndNoPanic(t *testing.T) {
	pod := func(containerName any) object {
		return object{"apiVersion": "v1", "kind": "Pod", "spec": object{"containers": []any{object{"name": containerName}}}}
	}
	stored, changed := pod([]any{"main"}), pod([]any{"other"})
	if _, err := threeWayPatch(changed, encode(stored), encode(changed), encode(stored)); err == nil {
		t.Error("got a patch, want an error")
	}
}
