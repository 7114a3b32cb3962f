package queuerules

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

// mostExplained is how many flavors a message goes through. The route shows them all.
const mostExplained = 4

// unmet is a choice that found no flavor, and is worth a finding.
type unmet struct {
	*scheduler.Choice
	// alone is set if it would fail by itself, and not only after the pod sets before it.
	alone bool
	// nearest lists the trials to explain: first those that only lack quota.
	nearest []*scheduler.Trial
}

// unmetChoices returns the first failure of the first cycle, and any other that is certain by itself.
func (s subject) unmetChoices() (found []unmet) {
	d := s.Decision
	for _, c := range d.Choices {
		// The schema refuses a resource group with no flavor.
		if c.Chosen != nil || len(c.Trials) == 0 {
			continue
		}
		u := unmet{Choice: c, alone: !slices.ContainsFunc(c.Trials, func(t *scheduler.Trial) bool { return !d.Snapshot.Hopeless(c, t, nil) })}
		if u.alone || c == d.Unmet {
			u.nearest = slices.Concat(matching(c.Trials), slices.DeleteFunc(slices.Clone(c.Trials), func(t *scheduler.Trial) bool { return t.Mismatch == nil }))
			if last := c.Trials[len(c.Trials)-1]; last.Mismatch != nil && last.Mismatch.Reason == scheduler.AffinityInvalid {
				u.nearest = []*scheduler.Trial{last}
			}
			u.nearest = u.nearest[:min(len(u.nearest), mostExplained)]
			found = append(found, u)
		}
	}
	return found
}

func matching(trials []*scheduler.Trial) []*scheduler.Trial {
	return slices.DeleteFunc(slices.Clone(trials), func(t *scheduler.Trial) bool { return t.Mismatch != nil })
}

// undecided reports whether a failure rests on choices that could not be followed exactly.
func (s subject) undecided(u unmet) bool { return !u.alone && s.Decision.Inexact != 0 }

// onUnmet makes a Check that explains why no flavor serves some pod sets, if explain returns a finding for that.
func onUnmet(explain func(s subject, u unmet, certain bool) *rule.Finding) func(*rule.Pass) {
	return onDecision(func(s subject) {
		for _, u := range s.unmetChoices() {
			if s.undecided(u) {
				continue
			}
			f := explain(s, u, u.alone || !s.Decision.MayFit && s.Decision.Alternative == nil)
			if f == nil {
				continue
			}
			for _, t := range u.nearest {
				s.seeTrial(f, t)
			}
			if !u.alone {
				s.noteOtherCycles(f)
			}
		}
	})
}

func (s subject) noteOtherCycles(f *rule.Finding) {
	if s.Decision.Cycles > 1 {
		f.Addf("The other combinations of flavors that Kueue tries fail too.")
	}
	if other := s.Decision.Alternative; other != nil {
		f.Addf("It would fit with %s, but Kueue gives each pod set the first flavor that has room. So it waits in an idle queue, "+
			"and may be admitted only while other workloads fill an earlier flavor. Selecting those flavors by their node labels makes it certain.",
			s.Placements(other))
	}
}

// short lists the resources that the nearest flavors lack.
func (u unmet) short() []corev1.ResourceName {
	var short []corev1.ResourceName
	for _, t := range matching(u.nearest) {
		short = append(short, t.Short...)
	}
	slices.Sort(short)
	return slices.Compact(short)
}

// flavorClauses says what stops each of the nearest flavors.
func (s subject) flavorClauses(u unmet) string {
	clauses := make([]string, len(u.nearest))
	for i, t := range u.nearest {
		if clauses[i] = "flavor " + phrase.Value(t.Name); i == 0 {
			clauses[i] += " in ClusterQueue " + phrase.Value(s.Queue.Name)
		}
		if t.Mismatch != nil {
			clauses[i] += " " + s.mismatchOf(t).clause
		} else {
			clauses[i] += " " + s.shortClause(u.Choice, t, len(u.short()) > 1)
		}
	}
	if untold := len(u.Trials) - len(u.nearest); untold > 0 {
		clauses = append(clauses, phrase.Count(untold, "other flavor")+" cannot serve it either")
	}
	return strings.Join(clauses, "; ")
}

func (s subject) seeTrial(f *rule.Finding, t *scheduler.Trial) {
	if t.Mismatch != nil {
		m := s.mismatchOf(t)
		f.See(m.cause.Object, m.cause.Path, "flavor %q: %s", t.Name, m.problem)
		return
	}
	tree := s.Decision.Snapshot.Queue.Path
	for _, name := range t.Short {
		path, key := s.FlavorOf(t.Flavor).QuotaPath(name), t.Key(name)
		f.See(s.Queue.Object, path.Child("nominalQuota"), "the quota of %s in flavor %q", name, t.Name)
		if len(tree) > 1 && tree.Ceiling(key) < quota.Unlimited {
			f.See(s.Queue.Object, path.Child("borrowingLimit"), "the most that it may borrow")
		}
		if limited := tree.Limited(key); limited > 0 {
			f.See(rule.Lookup[api.Cohort](s.Pass, "", tree[limited].Name), route.GroupsPath, "a cohort that limits borrowing")
		}
	}
}
