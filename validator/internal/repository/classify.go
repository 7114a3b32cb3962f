package repository

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
)

// TemplateRule is the engine's rule for a placeholder that is not filled in.
const TemplateRule = "unrendered-template"

// signs are looked for in text that may not parse.
var signs = sync.OnceValue(func() (s struct{ kind, patchDirective, listOfObjects *regexp.Regexp }) {
	s.kind = regexp.MustCompile(`kind["']?\s*:\s*["']?(\w+)`)
	s.patchDirective = regexp.MustCompile(`(?m)(?:^[ -]*|[{,]\s*)["']?\$patch["']?\s*:`)
	s.listOfObjects = regexp.MustCompile(`(?m:^- (?:apiVersion|kind):)|^\s*\[\s*\{\s*"(?:apiVersion|kind)"`)
	return s
})

// knownKinds says for each kind that the engine reads whether other objects can depend on one.
var knownKinds = sync.OnceValue(func() map[string]bool {
	kinds := map[string]bool{}
	for _, k := range validator.Kinds() {
		kinds[k.Kind] = kinds[k.Kind] || !k.RunsPods
	}
	return kinds
})

// Classify finds the role of a file that has the given text.
func (s *Scanner) Classify(name, text string) File {
	file := File{Path: name, Text: text}
	checksTemplates := slices.Contains(s.Settings.Ignore, TemplateRule) || strings.Contains(text, TemplateRule)
	switch {
	case !checksTemplates && s.isChartTemplate(name):
		file.Role = ChartTemplate
	case s.isKustomizePatch(name) || HasPatchDirective(text) && !slices.Contains(kustomizationNames, path.Base(name)):
		file.Role = Patch
	case !HasManifestKeys(text):
		file.Role = Unrelated
	case len(text) > validator.MaxInputBytes:
		if !IsRelevant(text) {
			file.Role = Unrelated
		}
	case !isLargeExport(text) && !isPlainManifest(text):
		if file = s.classifyParsed(file); file.Role == Template && checksTemplates {
			file.Role = Manifest
		}
	}
	return file
}

// HasPatchDirective reports whether a text has kustomize's $patch.
func HasPatchDirective(text string) bool {
	return strings.Contains(text, "$patch") && signs().patchDirective.MatchString(text)
}

// HasManifestKeys is a first look, which any manifest passes however broken it is, and most other YAML and JSON does not.
func HasManifestKeys(text string) bool {
	keys := 0
	for _, key := range []string{"apiVersion", "kind", "metadata"} {
		if strings.Contains(text, key+":") || strings.Contains(text, `"`+key+`"`) {
			keys++
		}
	}
	return keys >= 2 || strings.Contains(text, ".x-k8s.io/v")
}

// IsRelevant reports whether a text names a kind that the engine reads, or anything of JobSet's or Kueue's.
func IsRelevant(text string) bool {
	return strings.Contains(text, "jobset.x-k8s.io/") || strings.Contains(text, "kueue.x-k8s.io/") || slices.ContainsFunc(kindsIn(text), isKnown)
}

// ServesOthers reports whether a text may hold an object that others depend on, such as a queue.
func ServesOthers(text string) bool {
	return slices.ContainsFunc(kindsIn(text), func(kind string) bool { return knownKinds()[kind] })
}

func kindsIn(text string) (kinds []string) {
	for _, match := range signs().kind.FindAllStringSubmatch(text, -1) {
		kinds = append(kinds, match[1])
	}
	return kinds
}

func isKnown(kind string) bool {
	_, known := knownKinds()[kind]
	return known
}

// isPlainManifest spares most files a parse: they have a known kind at the start of a line, and no placeholder.
func isPlainManifest(text string) bool {
	rest, first := strings.CutPrefix(text, "kind: ")
	if !first {
		_, rest, _ = strings.Cut(text, "\nkind: ")
	}
	kind, _, _ := strings.Cut(rest, "\n")
	return isKnown(strings.TrimSpace(kind)) && len(template.Find(text)) == 0
}

// isLargeExport spares a cluster's export a second parse. It knows one by how kubectl starts a List.
func isLargeExport(text string) bool {
	const large, opening = 1 << 20, 64
	if len(text) < large {
		return false
	}
	start := strings.Join(strings.Fields(text[:opening]), "")
	return strings.HasPrefix(start, "apiVersion:v1items:") || strings.HasPrefix(start, `{"apiVersion":"v1","items":`)
}

func (s *Scanner) classifyParsed(file File) File {
	var faults []manifest.Fault
	hasObject := false
	for _, document := range manifest.NewSource(file.Path, file.Text, false, s.Settings.Values).Documents() {
		objects, found := document.Parse()
		if slices.ContainsFunc(objects, isTemplate) || slices.ContainsFunc(found, func(f manifest.Fault) bool { return f.Kind == manifest.Template }) {
			file.Role = Template
			return file
		}
		faults, hasObject = append(faults, found...), hasObject || slices.ContainsFunc(objects, isKubernetesObject)
	}
	// A file that is one list, such as an Ansible playbook, may have objects inside it and is still no manifest.
	parses := !slices.ContainsFunc(faults, func(f manifest.Fault) bool { return f.Kind != manifest.NotAnObject })
	switch {
	case parses && !hasObject && (len(faults) == 0 || !signs().listOfObjects.MatchString(file.Text)):
		file.Role = Unrelated
	case len(faults) > 0 && !IsRelevant(file.Text):
		file.Role, file.Problem, file.Line = Broken, faults[0].Message, faults[0].Range.Line
	}
	return file
}

func isKubernetesObject(o *manifest.Object) bool {
	kind, _ := o.Value["kind"].(string)
	apiVersion, _ := o.Value["apiVersion"].(string)
	return isKnown(kind) || strings.Contains(apiVersion, "/") || apiVersion != "" && (kind != "" || o.Value["metadata"] != nil)
}

// isTemplate follows the engine: in a kind that it does not know, the syntax may have a meaning of its own outside the metadata.
func isTemplate(o *manifest.Object) bool {
	kind, _ := o.Value["kind"].(string)
	return !o.ParsesAsWritten() || isKubernetesObject(o) && slices.ContainsFunc(o.Placeholders(), func(p manifest.Placeholder) bool {
		return isKnown(kind) || p.Path.Within("metadata") || p.Path == "kind" || p.Path == "apiVersion"
	})
}
