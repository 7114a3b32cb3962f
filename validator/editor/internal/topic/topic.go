// Package topic names the entries of the descriptions file.
package topic

import (
	"slices"
	"strings"
)

// embedded lists the places where a kind holds a Job's or a Pod's spec, which is described once.
var embedded = []struct{ prefix, as string }{
	{"JobSet.spec.replicatedJobs.template.spec.", "Job.spec."},
	{"Job.spec.template.spec.", "Pod.spec."},
	{"Workload.spec.podSets.template.spec.", "Pod.spec."},
	{"Pod.spec.initContainers.", "Pod.spec.containers."},
}

// Of returns the topic of a field, given the field names that lead to it, without indices and map keys.
func Of(version, kind string, fields []string) string {
	if i := slices.Index(fields, "metadata"); i >= 0 && i < len(fields)-1 {
		return "metadata." + strings.Join(fields[i+1:], ".")
	}
	name := strings.Join(fields, ".")
	if name == "apiVersion" || name == "kind" || name == "metadata" {
		return name
	}
	name = kind + "." + name
	for _, e := range embedded {
		if rest, ok := strings.CutPrefix(name, e.prefix); ok {
			name, version = e.as+rest, "v1"
		}
	}
	return version + "/" + name
}
