package podrules

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var containerImage = &rule.Rule{
	ID:       "container-image",
	Stage:    rule.Children,
	Summary:  "A container has no image, or its image has white space around it.",
	Advice:   "Give every container an image, with no space or line break at either end.",
	Explains: []string{"ontainers[*].image: Required value", "image: Invalid value: *must not have leading or trailing whitespace"},
	Reword: inPod(func(p *rule.Pass, problem rule.Problem) bool {
		container := "This container"
		if name := problem.Path.Parent().Child("name").Text(p.Value); name != "" {
			container = "The container " + phrase.Value(name)
		}
		image := problem.Path.Text(p.Value)
		if trimmed := strings.TrimSpace(image); trimmed == "" {
			p.Errorf(problem.Path, "%s has no image. Give it one, such as registry.example/train:1.0.", container)
		} else {
			p.Errorf(problem.Path, "The image %s has white space at its start or end, which a Job accepts and a Pod does not. Remove it.", phrase.Value(image)).
				SafeFix("Remove the white space", manifest.Set(problem.Path, trimmed))
		}
		return true
	}, "containers[*].image", "initContainers[*].image"),
}

var envSource = &rule.Rule{
	ID:      "env-source",
	Stage:   rule.Children,
	Summary: "An environment variable has two sources, or reads a Pod field that is not offered.",
	Advice:  "Give it either value or one source under valueFrom; write a label as metadata.labels['KEY'].",
	Explains: []string{
		"valueFrom: Invalid value: *may not be specified when `value` is not empty",
		"valueFrom: Invalid value: *may not have more than one field specified at a time",
		"valueFrom: Invalid value: *must specify one of",
		"fieldRef.fieldPath: Invalid value: *error converting fieldPath",
		"valueFrom.fieldRef.fieldPath: Unsupported value",
	},
	Reword: inPod(func(p *rule.Pass, problem rule.Problem) bool {
		path := problem.Path
		switch path.Last() {
		case "fieldPath":
			return problem.Type != field.ErrorTypeRequired && reportFieldPath(p, path)
		case "fieldRef":
			return problem.Type == field.ErrorTypeInvalid && reportFieldPath(p, path.Child("fieldPath"))
		}
		name, value := phrase.Shorten(path.Parent().Child("name").Text(p.Value)), path.Parent().Child("value")
		switch {
		case strings.Contains(problem.Detail, "when `value` is not empty"):
			p.Errorf(path, "%s has both value and valueFrom. Keep one.", name).AtKey().
				Fix("Keep valueFrom", manifest.Remove(value)).Fix("Keep value", manifest.Remove(path))
		case strings.Contains(problem.Detail, "more than one field"):
			p.Errorf(path, "%s has more than one source under valueFrom. Keep one.", name).AtKey()
		default:
			p.Errorf(path, "%s has no source under valueFrom. Add fieldRef, resourceFieldRef, configMapKeyRef or secretKeyRef, and check its indentation.", name).AtKey()
		}
		return true
	}, "env[*].valueFrom", "env[*].valueFrom.fieldRef", "env[*].valueFrom.fieldRef.fieldPath"),
}

var podFields = []string{
	"metadata.name", "metadata.namespace", "metadata.uid", "spec.nodeName", "spec.serviceAccountName",
	"status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs",
}

func reportFieldPath(p *rule.Pass, path rule.Path) bool {
	got := path.Text(p.Value)
	if version := path.Parent().Child("apiVersion").Text(p.Value); version != "" && version != "v1" {
		return false
	}
	f := p.Errorf(path, "%s is not a Pod field that a variable can read.", phrase.Value(got))
	for _, entries := range []string{"metadata.labels", "metadata.annotations"} {
		rest, ok := strings.CutPrefix(got, entries)
		if !ok {
			continue
		}
		key := strings.Trim(rest, ".[]\"' ")
		if len(validation.IsQualifiedName(key)) > 0 {
			f.Addf("Name one entry by a valid key, as in %s['KEY'].", entries)
			return true
		}
		meant := entries + "['" + key + "']"
		f.Addf("Write %s, with single quotes.", meant).SafeFix("Change to "+meant, manifest.Set(path, meant))
		return true
	}
	if got == "spec.hostname" {
		f.Addf("The Pod's name is metadata.name, and its host name is already in the variable HOSTNAME.")
		return true
	}
	f.Suggest(got, podFields)
	return true
}

var (
	probeActions = []string{"exec", "httpGet", "tcpSocket", "grpc"}
	hookActions  = []string{"exec", "httpGet", "sleep"}
)

var probeHandler = &rule.Rule{
	ID:       "probe-handler",
	Stage:    rule.Children,
	Summary:  "A probe or a lifecycle hook has no action, or more than one.",
	Advice:   "Give it exactly one action, such as exec or httpGet.",
	Explains: []string{"Required value: must specify a handler type", "Forbidden: may not specify more than 1 handler type"},
	Reword: inPod(func(p *rule.Pass, problem rule.Problem) bool {
		switch path := problem.Path; problem.Detail {
		case "must specify a handler type":
			actions := probeActions
			if path.Parent().Last() == "lifecycle" {
				actions = hookActions
			}
			p.Errorf(path, "%s does not say what to do. Add %s, and check its indentation.", path.Name(), phrase.Or(actions)).AtKey()
		case "may not specify more than 1 handler type":
			p.Errorf(path, "%s can have one action, and %s is a second. Keep one.", path.Parent().Name(), path.Name()).AtKey().
				Fix("Remove "+path.Name(), manifest.Remove(path))
		default:
			return false
		}
		return true
	}, "*"),
}

var initContainerProbe = &rule.Rule{
	ID:       "init-container-probe",
	Stage:    rule.Children,
	Summary:  "An init container has a probe or a lifecycle hook, which only a sidecar may have.",
	Advice:   "Remove it, or make the container a sidecar with restartPolicy: Always.",
	Explains: []string{"may not be set for init containers without restartPolicy=Always"},
	Reword: inPod(func(p *rule.Pass, problem rule.Problem) bool {
		if !strings.HasPrefix(problem.Detail, "may not be set for init containers") {
			return false
		}
		path, policy := problem.Path, problem.Path.Parent().Child("restartPolicy")
		p.Errorf(path, "An init container runs to its end, so it cannot have %s. Remove it, or make the container a sidecar with \"restartPolicy: Always\".",
			path.Name()).
			AtKey().DependsOn(policy).
			Fix("Remove "+path.Name(), manifest.Remove(path)).Fix("Make it a sidecar", manifest.Set(policy, "Always"))
		return true
	}, "initContainers[*].*"),
}

var hostPort = &rule.Rule{
	ID:       "host-port",
	Stage:    rule.Children,
	Summary:  "A host port is taken twice, or differs from the container port on the host's network.",
	Advice:   "With hostNetwork, leave hostPort out and give each container its own ports.",
	Explains: []string{"must match `containerPort` when `hostNetwork` is true", "hostPort: Duplicate value"},
	Reword: inPod(func(p *rule.Pass, problem rule.Problem) bool {
		path, containerPort := problem.Path, problem.Path.Parent().Child("containerPort")
		switch {
		case strings.HasPrefix(problem.Detail, "must match"):
			p.Errorf(path, "With hostNetwork the container listens on the Node itself, so hostPort %v must equal containerPort %v. Remove hostPort.",
				problem.BadValue, asWritten(p, containerPort)).DependsOn(containerPort).Fix("Remove hostPort", manifest.Remove(path))
		case problem.Type != field.ErrorTypeDuplicate:
			return false
		case p.Has(path):
			p.Errorf(path, "Host port %v is already taken in this Pod. Use another.", asWritten(p, path))
		default:
			p.Errorf(containerPort, "With hostNetwork every container port is a port of the Node, and %v is already taken in this Pod. Use another.",
				asWritten(p, containerPort))
		}
		return true
	}, "ports[*].hostPort"),
}
