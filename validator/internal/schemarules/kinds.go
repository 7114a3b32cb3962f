package schemarules

import (
	"maps"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
)

var missingKind = &rule.Rule{
	ID:      "missing-kind",
	Stage:   rule.Apply,
	Summary: "The object lacks its apiVersion or its kind.",
	Advice:  "Give both, spelt exactly so, at the top level of the document.",
	Explains: []string{
		"error validating data: apiVersion not set", "error validating data: kind not set",
		"apiVersion not set, kind not set", "Object 'Kind' is missing in",
	},
	Check: func(p *rule.Pass) {
		if p.Parent != nil || p.Schema != nil {
			return
		}
		text := p.Text.Value
		kind := rule.KindPath.Text(text)
		// Chart.yaml and values.yaml are not meant as objects, and are only listed as not checked.
		meant := kind != "" || strings.Contains(p.APIVersion, "/") || text["metadata"] != nil || text["spec"] != nil || len(text) == 0
		if kind != "" && p.APIVersion != "" || !meant {
			return
		}
		missing := "kind"
		if p.APIVersion == "" {
			missing = "apiVersion"
		}
		for _, key := range slices.Sorted(maps.Keys(text)) {
			if near, ok := phrase.Nearest(key, []string{missing}); ok {
				path := rule.Path("").Child(key)
				p.Errorf(path, "The object has no %s. Did you mean %q for %s?", missing, near, phrase.Value(key)).
					AtKey().FollowsFrom(rule.AnyError).SafeFix("Rename to "+near, manifest.Rename(path, near))
				return
			}
		}
		f := p.Errorf(rule.Path(missing), "The object has no %s, so kubectl cannot tell what it is.", missing).FollowsFrom(rule.AnyError)
		if t := preferred(p.Input.Types.Where(func(t *schema.Type) bool { return t.Kind == kind })); t != nil {
			f.Addf("Add \"apiVersion: %s\".", t.APIVersion()).Fix("Add apiVersion", manifest.Set(rule.APIVersionPath, t.APIVersion()))
		} else {
			f.Addf("Add it at the top level.")
		}
	},
}

var unknownKind = &rule.Rule{
	ID:       "unknown-kind",
	Stage:    rule.Apply,
	Summary:  "The API group has no such kind, or the project that defines it is not installed.",
	Advice:   "Check the kind's spelling and capitals, and that its CRD is installed.",
	Explains: []string{`no matches for kind "*" in version "*"`, "ensure CRDs are installed first", `the server doesn't have a resource type "*"`},
	Check: func(p *rule.Pass) {
		group, kind, ok := unserved(p)
		if !ok || len(p.Input.Types.Where(func(t *schema.Type) bool { return t.Kind == kind && t.Group == group })) > 0 {
			return
		}
		project, known := release.OwnerOf(group)
		if known && !p.Input.Cluster.Of(project).Installed() {
			p.Errorf(rule.KindPath, "A cluster without %s has no kind %s. Install %[1]s, or leave this object out.", project, kind).
				Offer(p.Input.Cluster.SwitchInto(project.Any()))
			return
		}
		var kinds []string
		for _, t := range p.Input.Types {
			if t.Kind == kind && t.HasSchema() {
				return
			}
			if t.APIVersion() == p.APIVersion || known && t.Group == group {
				kinds = append(kinds, t.Kind)
			}
		}
		sameLetters := slices.ContainsFunc(kinds, func(k string) bool { return k != kind && strings.EqualFold(k, kind) })
		// Only a group that one project owns is listed here in full.
		if known || sameLetters {
			p.Errorf(rule.KindPath, "%s has no kind %s.", p.APIVersion, phrase.Value(kind)).Suggest(kind, slices.Compact(kinds))
		}
	},
}

var unknownAPIVersion = &rule.Rule{
	ID:       "unknown-api-version",
	Stage:    rule.Apply,
	Summary:  "The cluster does not serve this kind under this apiVersion.",
	Advice:   "Use the version that the installed release serves.",
	Explains: []string{`no matches for kind "*" in version "*"`, `resource mapping not found for name: * no matches for kind "*" in version "*.x-k8s.io/*"`},
	Check: func(p *rule.Pass) {
		group, kind, ok := unserved(p)
		if !ok {
			return
		}
		served := p.Input.Types.Where(func(t *schema.Type) bool { return t.Kind == kind && t.HasSchema() })
		if inGroup := served.Where(func(t *schema.Type) bool { return t.Group == group }); len(inGroup) > 0 {
			served = inGroup
		}
		right := preferred(served)
		if right == nil {
			return
		}
		var versions []string
		for _, t := range served {
			versions = append(versions, t.APIVersion())
		}
		_, ours := release.OwnerOf(group)
		rival, contested := release.Contests(p.APIVersion, kind)
		var f *rule.Finding
		switch {
		case contested && p.Input.Cluster.Of(rival).Installed():
			f = p.Warnf(rule.APIVersionPath, "%s is refused as %s, unless the cluster has the %s's own CRD for it. Kueue does not queue that one.",
				kind, phrase.Value(p.APIVersion), rival)
		case group == right.Group || ours || isBuiltInGroup(group):
			f = p.Errorf(rule.APIVersionPath, "%s is not served as %s.", kind, phrase.Value(p.APIVersion))
		case resembles(group, right):
			f = p.Warnf(rule.APIVersionPath, "%s is refused as %s, unless the cluster has a CRD of that group.", kind, phrase.Value(p.APIVersion))
		default:
			return
		}
		f.Addf("Use %s.", phrase.Or(versions)).Fix("Change to "+right.APIVersion(), manifest.Set(rule.APIVersionPath, right.APIVersion()))
	},
}

// unserved returns the group and kind of an input object that names both, and that no schema covers.
func unserved(p *rule.Pass) (group, kind string, ok bool) {
	if p.Parent != nil || p.Schema != nil || p.Kind != nil {
		return "", "", false
	}
	kind = rule.KindPath.Text(p.Text.Value)
	group, _, hasGroup := strings.Cut(p.APIVersion, "/")
	if _, ours := release.OwnerOf(group); !hasGroup && !ours {
		group = ""
	}
	return group, kind, kind != "" && p.APIVersion != "" && p.Input.Types.Find(p.APIVersion, kind) == nil
}

// isBuiltInGroup holds for the groups without a dot, which no CRD may use.
func isBuiltInGroup(group string) bool { return !strings.Contains(group, ".") }

// resembles holds for a slip such as jobset.sigs.k8s.io, and not for another project's kind of the same name.
func resembles(group string, t *schema.Type) bool {
	project, _, _ := strings.Cut(t.Group, ".")
	_, near := phrase.Nearest(group, []string{t.Group})
	return !t.BuiltIn && (near || strings.HasPrefix(group, project+"."))
}

func preferred(types schema.Catalog) *schema.Type {
	if i := slices.IndexFunc(types, func(t *schema.Type) bool { return t.Storage }); i >= 0 {
		return types[i]
	}
	return nil
}
