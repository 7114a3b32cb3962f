package main

import (
	"strings"
	"testing"
)

func TestExplainFindsTheLineOrSaysWhatToAdd(t *testing.T) {
	const message = `The Job "train" is invalid: spec.template: Invalid value: {}: field is immutable`
	const job = "apiVersion: batch/v1\nkind: Job\nmetadata: {name: train}\nspec:\n  template:\n    spec:\n      restartPolicy: Never\n" +
		"      containers: [{name: main, image: a}]\n"
	enter(t, files{"old.yaml": job, "new.yaml": strings.Replace(job, "image: a", "image: b", 1)})
	contains(t, command(t, exitOK, "explain -f new.yaml -", message).stdout, "Give this to --old:\n    kubectl get job train -o yaml\n")
	contains(t, command(t, exitOK, "explain -f new.yaml --old old.yaml -", message).stdout, "Found at new.yaml:8:")
	contains(t, command(t, exitOK, "explain -f old.yaml --old old.yaml -", message).stdout, "No line of the manifest fits")
}
