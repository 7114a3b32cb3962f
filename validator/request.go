package validator

import (
	"maps"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Report is the answer to a Request. Package report defines its parts.
type Report = report.Report

// File is a named YAML or JSON text.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Request is an input and the cluster to check it for. Only Files is required.
type Request struct {
	// Files form one input: queues in one file serve jobs in another.
	Files []File `json:"files"`
	// Old holds objects as they were applied earlier, or as "kubectl get -o yaml" prints them.
	// An object of Files with the same kind, namespace and name is checked as an update.
	Old []File `json:"old,omitempty"`
	// Complete says that the input is the cluster's whole queue set-up, so what it lacks does not exist.
	Complete bool `json:"complete,omitempty"`
	// Namespace stands in for an omitted namespace, as kubectl's --namespace does.
	Namespace string `json:"namespace,omitempty"`
	// Values replace ${NAME} and $NAME. Positions stay true to the text as written.
	Values map[string]string `json:"values,omitempty"`
	// Releases chooses a release, such as "v0.13", for each project by its ID: see the function Releases.
	// Any but JobSet's may be "none".
	Releases map[string]string `json:"releases,omitempty"`
	// JobSetVersion and KueueVersion are aliases of Releases["jobset"] and Releases["kueue"], and win if they are set.
	JobSetVersion string `json:"jobsetVersion,omitempty"`
	KueueVersion  string `json:"kueueVersion,omitempty"`
	// FeatureGates overrides JobSet's and Kueue's gates.
	FeatureGates map[string]bool `json:"featureGates,omitempty"`
	// Ignore lists rules whose findings are left out, and so do not count towards the verdict.
	Ignore []string `json:"ignore,omitempty"`
	// SiteURL is the site that findings link to. It defaults to DefaultSiteURL.
	SiteURL string `json:"siteURL,omitempty"`
}

// Versions returns Releases with its aliases merged in.
func (r Request) Versions() map[string]string {
	versions := map[string]string{}
	maps.Copy(versions, r.Releases)
	for id, alias := range map[string]string{"jobset": r.JobSetVersion, "kueue": r.KueueVersion} {
		if alias != "" {
			versions[id] = alias
		}
	}
	return versions
}
