package queuerules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

var quotaExceeded = &rule.Rule{
	ID: "quota-exceeded", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary: "A workload needs more than its ClusterQueue could give it, even with nothing else running.",
	Advice:  "Request less, run fewer Pods at once, or raise the quota.",
	Explains: []string{
		"insufficient quota for * in flavor *, previously considered podsets requests * > maximum capacity",
		"insufficient quota for * in flavor *, request > maximum capacity",
	},
	Check: onUnmet(reportShort),
}

func reportShort(s subject, u unmet, certain bool) *rule.Finding {
	if u.nearest[0].Mismatch != nil {
		return nil
	}
	d, short := s.Decision, u.short()
	largest := slices.MaxFunc(u.Sets, func(x, y *scheduler.PodSet) int {
		return cmp.Compare(x.Charged[short[0]].Times(x.Count), y.Charged[short[0]].Times(y.Count))
	})
	sources := s.sources(s.SetOf(largest), short[0])
	f := s.refusef(certain, s.here(sources[0].path), "%s %s; %s.", s.Subject(u.Sets), phrase.And(s.shortSums(u)), s.flavorClauses(u))
	if len(sources) > 1 || !sources[0].plain {
		notes := make([]string, len(sources))
		for i, from := range sources {
			notes[i] = from.note
		}
		f.Addf("%s.", phrase.Sentence(phrase.And(notes)))
	}
	for _, from := range sources[1:min(len(sources), mostExplained)] {
		f.See(s.Object, from.path, "%s", from.note)
	}
	if d.Count(largest) < largest.Count {
		f.Addf("That is with the fewest Pods that partial admission allows.")
	}
	if len(matching(u.Trials)) > 1 {
		f.Addf("A pod set cannot be split across flavors.")
	}
	if d.MayFit && !certain && d.Snapshot.CohortsOpen() {
		f.Addf("It is never admitted unless Cohort %q has more to lend than the input shows.", s.Queue.Cohorts[0])
	}
	s.noteSettings(f, u)
	return f.Addf("Request less or run fewer Pods at once, or ask the queue's admin to raise the quota.")
}

// shortSums spells out the demand for each resource that the nearest flavors lack.
func (s subject) shortSums(u unmet) (sums []string) {
	for _, name := range u.short() {
		sums = append(sums, s.arithmetic(u.nearest[0].Key(name), u.Sets, s.Decision.Count))
	}
	return sums
}

// arithmetic spells out a demand: "24 cpu (3 Jobs x 4 Pods x 2)".
func (s subject) arithmetic(key quota.Key, sets []*scheduler.PodSet, count func(*scheduler.PodSet) int64) string {
	name := key.Resource
	var total quota.Amount
	var terms []string
	for _, set := range sets {
		each, term := scheduler.WithPod(set.Charged)[name], s.SetOf(set).Pods(count(set))
		if name != corev1.ResourcePods {
			term += " x " + each.Format(name)
		}
		if each > 0 {
			total, terms = total.Plus(each.Times(count(set))), append(terms, term)
		}
	}
	return fmt.Sprintf("%s %s (%s)", s.Format(key, total), name, strings.Join(terms, " + "))
}

// shortClause says what a flavor has too little of, naming the resources if the message is about several.
func (s subject) shortClause(c *scheduler.Choice, t *scheduler.Trial, named bool) string {
	// Resources that can borrow alike are said together.
	var endings, taken []string
	quotas, takers := map[string][]string{}, map[*scheduler.PodSet]bool{}
	for _, name := range t.Short {
		suffix := ""
		if named {
			suffix = " " + string(name)
		}
		terms, _ := s.Decision.Snapshot.Queue.Path[0].Terms(t.Key(name))
		ending := s.borrowing(t.Key(name), c.Demand[name].Plus(t.Earlier[name]))
		if quotas[ending] == nil {
			endings = append(endings, ending)
		}
		quotas[ending] = append(quotas[ending], s.Format(t.Key(name), terms.Nominal)+suffix)
		if t.Earlier[name] > 0 {
			taken = append(taken, s.Format(t.Key(name), t.Earlier[name])+suffix)
			for _, set := range s.Decision.Takers(c, t.Flavor, name) {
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
		sets := slices.DeleteFunc(slices.Concat(s.Decision.Groups...), func(set *scheduler.PodSet) bool { return !takers[set] })
		clauses = append(clauses, phrase.And(taken)+verb+s.Labels(sets...)+" first")
	}
	return strings.Join(clauses, ", and ")
}

// borrowing says how much of a quota the queue can borrow, for a need that it cannot meet.
func (s subject) borrowing(key quota.Key, need quota.Amount) string {
	tree := s.Decision.Snapshot.Queue.Path
	terms, _ := tree[0].Terms(key)
	var words string
	switch borrowable := tree.Capacity(key) - terms.Nominal; {
	case len(tree) == 1 || terms.BorrowingLimit == 0:
		words = "cannot borrow"
	case need > tree.Ceiling(key):
		words = fmt.Sprintf("may borrow at most %s more, its borrowingLimit", s.Format(key, terms.BorrowingLimit))
	case borrowable == 0:
		words = fmt.Sprintf("finds none to borrow in Cohort %q", tree[1].Name)
	default:
		words = fmt.Sprintf("can borrow %s more in Cohort %q", s.Format(key, borrowable), tree[1].Name)
	}
	if limited := tree.Limited(key); limited > 0 && terms.BorrowingLimit == quota.Unlimited {
		words += fmt.Sprintf(", given the borrowingLimit of Cohort %q", tree[limited].Name)
	}
	return words
}

// noteSettings adds to a shortfall the gate or release that it may be owed to.
func (s subject) noteSettings(f *rule.Finding, u unmet) {
	if s.Wrote(s.Workload.AnnotationPath(kueue.MinParallelismAnnotation)) && !s.Config.Gate(kueue.GatePartialAdmission) {
		f.Addf("Its minimum parallelism counts only with the %s gate.", kueue.GatePartialAdmission).Offer(release.SwitchGate(kueue.GatePartialAdmission, true))
	}
	if gate := scheduler.GateFungibility; !u.alone && len(u.Trials) > 1 && !s.Config.Gate(gate) {
		f.Addf("Kueue tries other flavors for the earlier pod sets only with the %s gate.", gate).Offer(release.SwitchGate(gate, true))
	}
	for _, t := range s.Config.Resources.Transformations {
		if t.MultiplyBy != "" && t.Retains() && slices.Contains(u.short(), t.Input) && !s.Input.Cluster.In(kueue.SinceV19) {
			f.Addf("Before v0.19, a transformation's multiplyBy also multiplies the %s that it retains.", t.Input).Offer(s.Input.Cluster.SwitchInto(kueue.SinceV19))
		}
	}
}
