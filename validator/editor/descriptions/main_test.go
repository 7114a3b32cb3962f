package main

import (
	"reflect"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/editor"
)

func TestHoverFindsItsDescription(t *testing.T) {
	all := descriptions{}
	all.addType("Job", nil, reflect.TypeFor[batchv1.Job]())
	const text = "apiVersion: jobset.x-k8s.io/v1alpha2\nkind: JobSet\nspec:\n replicatedJobs:\n - template:\n    spec:\n" +
		"     backoffLimit: 1\n     template:\n      metadata:\n       labels: {}\n      spec:\n       initContainers:\n       - image: x\n"
	for _, c := range []struct {
		line int
		says string
	}{{7, "number of retries"}, {10, "Map of string keys"}, {13, "Container image name"}} {
		info := editor.Hover(editor.Request{Text: text, Line: c.line, Column: 11})
		if info == nil || !strings.Contains(all[info.Topic], c.says) {
			t.Errorf("line %d: got %+v", c.line, info)
		}
	}
}

func TestUnwrapKeepsParagraphsAndLists(t *testing.T) {
	if got, want := unwrap("One\ntwo.\n\nIt is:\n- a\n- b\n"), "One two.\n\nIt is:\n- a\n- b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
