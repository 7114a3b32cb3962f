package recording

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// failures holds the verdict for an error at each stage, by its rank.
var failures = []report.Verdict{report.Rejected, report.ChildrenFail, report.NeverAdmitted}

// Comparison is the engine's answer beside the cluster's.
type Comparison struct {
	Recorded
	Report report.Report
}

// Compare runs the engine on a recorded case.
func Compare(r Recorded) Comparison { return Comparison{r, validator.Validate(r.Request)} }

// Asked is false for a case that the cluster could not be asked about.
func (c Comparison) Asked() bool { return c.Entry.Verdict != report.Unchecked }

// Errors returns the engine's errors at the stages that the cluster was asked about.
func (c Comparison) Errors() []report.Finding {
	return slices.DeleteFunc(slices.Clone(c.Report.Findings), func(f report.Finding) bool {
		return f.Severity != report.Error || rule.Rank(f.Stage) > rule.Rank(c.Entry.Through)
	})
}

// Verdict is the engine's, for the stages that the cluster was asked about.
func (c Comparison) Verdict() report.Verdict {
	if c.Report.Verdict == report.Unchecked {
		return report.Unchecked
	}
	return verdictOf(c.Errors())
}

// Agrees reports whether the engine and the cluster give the same verdict.
func (c Comparison) Agrees() bool { return c.Verdict() == c.Entry.Verdict }

func verdictOf(errors []report.Finding) report.Verdict {
	for rank, verdict := range failures {
		if slices.ContainsFunc(errors, func(f report.Finding) bool { return rule.Rank(f.Stage) == rank }) {
			return verdict
		}
	}
	return report.OK
}
