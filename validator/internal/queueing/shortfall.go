package queueing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var quotaExceeded = &rule.Rule{
	ID: "quota-exceeded", Stage: rule.Queue, Releases: anyKueue,
	Summary: "A workload needs more than its ClusterQueue could give it, even with nothing else running.",
	Advice:  "Request less, run fewer Pods at once, or raise the quota.",
	Explains: []string{
		"insufficient quota for * in flavor *, previously considered podsets requests * > maximum capacity",
		"insufficient quota for * in flavor *, request > maximum capacity",
	},
}

// mostExplained is how many flavors a message goes through. The route shows them all.
const mostExplained = 4

// reportUnmet explains why no flavor of a resource group serves a bundle.
func (a *assigner) reportUnmet(at *attempt, c *choice, certain bool) *rule.Finding {
	// The flavors that only lack quota came nearest, so they go first.
	trials := slices.Concat(
		slices.DeleteFunc(slices.Clone(c.trials), func(t *trial) bool { return t.mismatch != nil }),
		slices.DeleteFunc(slices.Clone(c.trials), func(t *trial) bool { return t.mismatch == nil }))
	untold := max(len(trials)-mostExplained, 0)
	trials = trials[:len(trials)-untold]
	var short []corev1.ResourceName
	for _, t := range trials {
		if t.mismatch == nil {
			short = append(short, t.short...)
		}
	}
	slices.Sort(short)
	short = slices.Compact(short)

	clauses := make([]string, len(trials))
	for i, t := range trials {
		clauses[i] = "flavor " + t.name
		if i == 0 {
			clauses[i] += " in " + a.cq.Name
		}
		clauses[i] += " " + a.clause(at, c, t, len(short) > 1)
	}
	if untold > 0 {
		clauses = append(clauses, phrase.Count(untold, "other flavor")+" cannot serve it either")
	}
	var f *rule.Finding
	if m := trials[0].mismatch; m != nil {
		f = a.refusef(m.rule, certain, a.here(m.path), "No flavor can give %s its %s: %s. %s", setNames(c.sets), phrase.And(resourceNames(c.demand.Names())), strings.Join(clauses, "; "), m.advice)
		if !slices.ContainsFunc(c.demand.Names(), func(name corev1.ResourceName) bool { return c.demand[name] > 0 }) {
			f.Addf("Kueue looks for a flavor even when the demand is 0, so leaving the resource out mends this too.")
		}
		if m.fixTitle != "" {
			f.Fix(m.fixTitle, m.fix)
		}
	} else {
		f = a.reportShort(at, c, certain, short, strings.Join(clauses, "; "))
	}
	for _, t := range trials {
		a.seeTrial(f, t)
	}
	return f
}

func (a *assigner) reportShort(at *attempt, c *choice, certain bool, short []corev1.ResourceName, flavors string) *rule.Finding {
	sums := make([]string, len(short))
	for i, name := range short {
		sums[i] = arithmetic(name, c.sets, at)
	}
	largest := slices.MaxFunc(c.sets, func(x, y *podSet) int {
		return cmp.Compare(x.charged[short[0]].Times(x.count), y.charged[short[0]].Times(y.count))
	})
	sources := a.sources(largest, short[0])
	f := a.refusef(quotaExceeded, certain, a.here(sources[0].path), "%s %s; %s.", needs(c.sets), phrase.And(sums), flavors)
	if len(sources) > 1 || !sources[0].plain {
		notes := make([]string, len(sources))
		for i, from := range sources {
			notes[i] = from.note
		}
		f.Addf("%s.", sentence(phrase.And(notes)))
	}
	for _, from := range sources[1:min(len(sources), mostExplained)] {
		f.See(a.Object, from.path, "%s", from.note)
	}
	if at.count(largest) < largest.count {
		f.Addf("That is with the fewest Pods that partial admission allows.")
	}
	if len(slices.DeleteFunc(slices.Clone(c.trials), func(t *trial) bool { return t.mismatch != nil })) > 1 {
		f.Addf("A pod set cannot be split across flavors.")
	}
	if a.mayFit && !certain && a.cohortsOpen() {
		f.Addf("It is never admitted unless cohort %s has more to lend than the input shows.", a.cq.cohorts[0])
	}
	a.noteSettings(f, c, short)
	return f.Addf("Request less, run fewer Pods at once, or raise the quota.")
}

// arithmetic spells out a demand: "24 cpu (3 Jobs x 4 Pods x 2)".
func arithmetic(name corev1.ResourceName, sets []*podSet, at *attempt) string {
	var total quota.Amount
	var terms []string
	for _, set := range sets {
		each, term := withPod(set.charged)[name], set.pods(at.count(set))
		if name != corev1.ResourcePods {
			term += " x " + each.Format(name)
		}
		if each > 0 {
			total, terms = total.Plus(each.Times(at.count(set))), append(terms, term)
		}
	}
	return fmt.Sprintf("%s %s (%s)", total.Format(name), name, strings.Join(terms, " + "))
}

// clause says what stops a flavor, naming the resources if the message is about several.
func (a *assigner) clause(at *attempt, c *choice, t *trial, named bool) string {
	if t.mismatch != nil {
		return t.mismatch.clause
	}
	// Resources that can borrow alike are said together.
	var endings, taken []string
	quotas, takers := map[string][]string{}, map[*podSet]bool{}
	for _, name := range t.short {
		unit := ""
		if named {
			unit = " " + string(name)
		}
		key := quota.Key{Flavor: t.name, Resource: name}
		terms, _ := a.line[0].Terms(key)
		ending := a.borrowing(key, c.demand[name].Plus(t.earlier[name]))
		if quotas[ending] == nil {
			endings = append(endings, ending)
		}
		quotas[ending] = append(quotas[ending], terms.Nominal.Format(name)+unit)
		if t.earlier[name] > 0 {
			taken = append(taken, t.earlier[name].Format(name)+unit)
			for _, set := range at.takers(c, t.flavor, name) {
				takers[set] = true
			}
		}
	}
	var clauses []string
	for _, ending := range endings {
		clauses = append(clauses, "has "+phrase.And(quotas[ending])+" and "+ending)
	}
	if len(taken) > 0 {
		verb := " goes to "
		if len(taken) > 1 {
			verb = " go to "
		}
		sets := slices.DeleteFunc(slices.Concat(a.bundles...), func(set *podSet) bool { return !takers[set] })
		clauses = append(clauses, phrase.And(taken)+verb+setNames(sets)+" first")
	}
	return strings.Join(clauses, ", and ")
}

// borrowing says how much of a quota the queue can borrow, for a need that it cannot meet.
func (a *assigner) borrowing(key quota.Key, need quota.Amount) string {
	terms, _ := a.line[0].Terms(key)
	var words string
	switch borrowable := a.line.Capacity(key) - terms.Nominal; {
	case len(a.line) == 1 || terms.BorrowingLimit == 0:
		words = "cannot borrow"
	case need > a.line.Ceiling(key):
		words = fmt.Sprintf("may borrow at most %s more, its borrowingLimit", terms.BorrowingLimit.Format(key.Resource))
	case borrowable == 0:
		words = "finds none to borrow in cohort " + a.cq.cohorts[0]
	default:
		words = fmt.Sprintf("can borrow %s more in cohort %s", borrowable.Format(key.Resource), a.cq.cohorts[0])
	}
	if limited := a.line.Limited(key); limited > 0 && terms.BorrowingLimit == quota.Unlimited {
		words += ", given the borrowingLimit of cohort " + a.cq.cohorts[limited-1]
	}
	return words
}

// takers lists the sets that took a resource from a flavor before a choice was made.
func (a *attempt) takers(before *choice, f *flavor, name corev1.ResourceName) []*podSet {
	var sets []*podSet
	for _, c := range a.choices[:slices.Index(a.choices, before)] {
		if c.chosen != nil && c.chosen.flavor == f && c.demand[name] > 0 {
			sets = append(sets, c.sets...)
		}
	}
	return sets
}

func (a *assigner) seeTrial(f *rule.Finding, t *trial) {
	if m := t.mismatch; m != nil {
		f.See(m.cause.Object, m.cause.Path, "flavor %s: %s", t.name, m.problem)
		return
	}
	for _, name := range t.short {
		path, key := t.quotaPath(name), quota.Key{Flavor: t.name, Resource: name}
		f.See(a.cq.Object, path.Child("nominalQuota"), "the quota of %s in flavor %s", name, t.name)
		if len(a.line) > 1 && a.line.Ceiling(key) < quota.Unlimited {
			f.See(a.cq.Object, path.Child("borrowingLimit"), "the most that it may borrow")
		}
		if limited := a.line.Limited(key); limited > 0 {
			f.See(a.Pick(a.cohorts.Find("", a.cq.cohorts[limited-1])), groupsPath, "a cohort that limits borrowing")
		}
	}
}

func resourceNames(resources []corev1.ResourceName) []string {
	names := make([]string, len(resources))
	for i, name := range resources {
		names[i] = string(name)
	}
	return names
}

// sentence capitalises one of our own phrases.
func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// noteSettings adds to a shortfall the gate or release that it may be owed to.
func (a *assigner) noteSettings(f *rule.Finding, c *choice, short []corev1.ResourceName) {
	if a.Wrote(kueue.MinParallelismPath) && !a.config.Gate(kueue.GatePartialAdmission) {
		f.Addf("Its minimum parallelism counts only with the %s gate.", kueue.GatePartialAdmission).Offer(release.SwitchGate(kueue.GatePartialAdmission, true))
	}
	crowded := slices.ContainsFunc(c.trials, func(t *trial) bool { return !a.hopeless(c, t, nil) })
	if crowded && len(c.trials) > 1 && !a.config.Gate(gateFungibility) {
		f.Addf("Kueue tries other flavors for the earlier pod sets only with the %s gate.", gateFungibility).Offer(release.SwitchGate(gateFungibility, true))
	}
	for _, t := range a.config.Resources.Transformations {
		if t.MultiplyBy != "" && t.Strategy != replaceInput && slices.Contains(short, t.Input) && !a.Input.Cluster.In(sinceV19) {
			f.Addf("Before v0.19, a transformation's multiplyBy also multiplies the %s that it retains.", t.Input).Offer(a.Input.Cluster.SwitchInto(sinceV19))
		}
	}
}
