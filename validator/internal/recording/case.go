package recording

import (
	"crypto/sha256"
	"fmt"
	"regexp"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Case is one question for both the engine and a cluster.
type Case struct {
	Name    string
	Request validator.Request
	// Through is the last stage to ask the cluster about.
	Through report.Stage
	// Busy asks what becomes of the JobSet beside the admitted Workloads, in place of the stages after apply.
	Busy bool
	// Repeated marks a fixture or example on a release that it does not name. It is compared if it has a recording, but needs none.
	Repeated bool
}

// Cluster returns the releases and gates that the case is for.
func (c Case) Cluster() (release.Cluster, error) {
	return release.Choose(c.Request.Versions(), c.Request.FeatureGates)
}

// expectations are a fixture's comments for the tests, which can change without a new recording.
var expectations = regexp.MustCompile(` *# (check|want|not-checked): .*`)

// Key is a hash of everything that the cluster's answer depends on. A recording with another key is stale.
func (c Case) Key() string {
	cluster, _ := c.Cluster() // A case that no cluster fits is never recorded, whatever its key.
	hash := sha256.New()
	write := func(values ...any) { _, _ = fmt.Fprintln(hash, values...) }
	// A recording that ends at the queue stage stays true: its entry says how far it goes.
	through := c.Through
	if through == report.Start {
		through = report.Queue
	}
	kueue := "sigs.k8s.io/@v0.0.0" // how the keys spell a cluster without Kueue
	if r := cluster.Of(release.Kueue); r.Installed() {
		kueue = r.Module()
	}
	write(cluster.Of(release.JobSet).Module(), kueue, c.Request.FeatureGates, c.Request.Namespace, c.Request.Values, through)
	for _, files := range [][]validator.File{c.Request.Files, c.Request.Old} {
		write(len(files))
		for _, file := range files {
			write(expectations.ReplaceAllString(file.Text, ""))
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:5])
}
