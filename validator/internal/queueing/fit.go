package queueing

import (
	"fmt"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// gap is something that an attempt left unchecked. It is reported only if that attempt is.
type gap struct {
	path   rule.Path
	reason string
}

// fit decides whether a ClusterQueue has room for a measured workload.
func (q *inquiry) fit(w *queued, cq *clusterQueue) {
	if !cq.rooted {
		return
	}
	a := &assigner{inquiry: q, cq: cq, line: q.line(cq), bundles: bundlesOf(w.sets)}
	switch {
	case slices.ContainsFunc(w.sets, hasClaims):
		a.undecided = "device claims take part in the choice of flavors"
	case cq.spec.ConcurrentAdmissionPolicy != nil && q.config.Gate(kueue.GateConcurrentAdmission):
		a.undecided = "concurrent admission tries each flavor by itself"
		q.Skipf(w.queuePath, "Concurrent admission is not checked.")
	}
	covered := a.checkCoverage(w)
	at, attempts := a.run()
	a.drawPodSets(w, at)
	if !at.fits() {
		a.reportFailure(w, at, attempts)
		return
	}
	for _, gap := range at.unplaced {
		q.Skipf(gap.path, "%s", gap.reason)
	}
	for _, set := range w.sets {
		a.checkLabelsAgree(set, a.flavorsOf(at, set))
	}
	if covered {
		a.checkFlavorless(w, at)
	}
}

// reportFailure explains the first attempt, with its first failure and any other that is certain by itself.
func (a *assigner) reportFailure(w *queued, at *attempt, attempts int) {
	var first *rule.Finding
	if at.misplaced != nil {
		first = a.reportMisplacement(at)
	}
	for _, c := range at.choices {
		if c.chosen != nil {
			continue
		}
		alone := !slices.ContainsFunc(c.trials, func(t *trial) bool { return !a.hopeless(c, t, nil) })
		switch {
		case len(c.trials) == 0: // The schema refuses a group with no flavor.
		case alone:
			a.reportUnmet(at, c, true)
		case c != at.unmet:
		case a.undecided != "":
			a.Skipf(w.queuePath, "%s may not fit in %s. That is not checked, as %s.", setNames(c.sets), a.cq.Name, a.undecided)
		default:
			first = a.reportUnmet(at, c, !a.mayFit)
		}
	}
	if first != nil && attempts > 1 {
		first.Addf("The other combinations of flavors that Kueue tries fail too.")
	}
}

func setNames(sets []*podSet) string {
	names := make([]string, len(sets))
	for i, set := range sets {
		names[i] = set.label
	}
	return phrase.And(names)
}

// needs starts a sentence: "worker needs", or "leader and worker need".
func needs(sets []*podSet) string {
	if len(sets) == 1 {
		return sets[0].label + " needs"
	}
	return fmt.Sprintf("%s need", setNames(sets))
}
