package recorder

import (
	"context"
	"errors"
	"os/exec"
	"regexp"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
)

var (
	// chatter is kubectl's warnings, and the patch that it prints before the reason why it was refused.
	chatter = regexp.MustCompile(`(?m)^Warning: .*\n|(?s:error when applying patch:\n.*?\nfor: "STDIN": )`)
	// complaint starts each of several errors.
	complaint = regexp.MustCompile(`\n(Error from server|error: |resource mapping not found)`)
)

// dryRunWithKubectl applies the documents, but creates those with a generateName, which cannot be applied.
func (r *Recorder) dryRunWithKubectl(ctx context.Context, documents []document, home string) ([]string, error) {
	texts := map[string][]string{}
	for _, d := range documents {
		verb := "apply"
		if len(d.objects) == 1 && generated(d.objects[0]) {
			verb = "create"
		}
		texts[verb] = append(texts[verb], d.text)
	}
	var refusals []string
	for verb, parts := range texts {
		var said string
		err := r.Until(ctx, "kubectl", func() (done bool, err error) {
			said, err = r.kubectl(ctx, home, verb, strings.Join(parts, "---\n"))
			return !plane.Transient(said), err
		})
		if err != nil {
			return nil, err
		}
		if said != "" {
			refusals = append(refusals, strings.Split(complaint.ReplaceAllString(said, "\x00$1"), "\x00")...)
		}
	}
	return refusals, nil
}

// kubectl returns the errors that kubectl printed, or "" if it succeeded.
func (r *Recorder) kubectl(ctx context.Context, home, verb, text string) (string, error) {
	command, err := r.Kubectl(ctx, home, verb, "--dry-run=server", "--filename=-")
	if err != nil {
		return "", err
	}
	var said strings.Builder
	command.Stdin, command.Stderr = strings.NewReader(text), &said
	err = command.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return strings.TrimSpace(chatter.ReplaceAllString(said.String(), "")), nil
	}
	return "", err
}

func generated(o object) bool {
	return name(o) == "" && plane.Text(o, "metadata", "generateName") != ""
}
