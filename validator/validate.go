// Package validator says what a Kubernetes cluster would do with JobSet and Kueue manifests.
package validator

import "github.com/jobsetcheck/jobsetcheck/validator/report"

// Validate checks one input.
func Validate(Request) Report { return Report{Verdict: report.Unchecked} }
