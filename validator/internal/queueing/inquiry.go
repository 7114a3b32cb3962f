package queueing

import (
	"slices"
	"strings"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// inquiry follows one subject, a workload or a queue object, through the queue set-up.
type inquiry struct {
	*rule.Pass
	*index
	Route *report.Route
	// refusals are those that this inquiry has reported.
	refusals []*rule.Finding
	config   *kueue.Config
	// configCertain is false if a Configuration that cannot be read may be in force instead.
	configCertain bool
	// doubt, if set, is a sentence on why no refusal is certain. It turns errors into warnings.
	doubt string
	// absent lists what the subject depends on and the input does not show, and absentAt is where that first came up.
	absent   []absence
	absentAt rule.Path
}

type absence struct {
	kind  string
	names []string
}

func inquire(p *rule.Pass) {
	q := &inquiry{Pass: p, index: indexOf(p.Input), config: kueue.ConfigOf(p), configCertain: kueue.ConfigIsCertain(p)}
	judge(q)
	if len(q.absent) > 0 {
		var kinds []string
		for _, a := range q.absent {
			kinds = append(kinds, a.kind+" "+phrase.And(phrase.Quoted(a.names)))
		}
		q.NotCheckedf(q.absentAt, "The input lacks %s, so admission is not fully checked.", strings.Join(kinds, ", and "))
	}
}

// judge is the queue stage for any object.
func judge(q *inquiry) {
	switch view := q.View.(type) {
	case *api.LocalQueue:
		q.Conclude(report.Passed)
		q.clusterQueueOf(q.Object)
		q.warnIfLocalQueueStopped(view)
	case *api.ClusterQueue:
		q.Conclude(report.Passed)
		if q.Readable(specPath) {
			q.activate(q.Object)
			q.warnIfClosed(&view.Spec)
		}
	case *api.ResourceFlavor:
		if view.Spec.TopologyName != nil {
			q.begin(q.flavors)
			q.topologyOf(q.Object)
		}
	case *api.AdmissionCheck:
		q.begin(q.checks)
		q.checkParameters(q.Object)
	case *api.Cohort:
		q.begin(q.cohorts)
		q.ancestors(q.Name)
	default:
		for _, w := range q.queuedWorkloads() {
			q.admit(w)
		}
	}
}

// begin starts on an object that ClusterQueues may need. One that none uses holds nothing up, so it draws no error.
func (q *inquiry) begin(s *shelf) {
	q.Conclude(report.Passed)
	if stops, used := q.needed[s.Find("", q.Name)]; !used {
		q.doubt = "No ClusterQueue in the input uses this " + s.Kind + " yet."
	} else if !stops {
		q.doubt = "Queues with a MultiKueue check, as those in the input are, are the exception: they lose only this flavor."
	}
}

// complete reports whether an object that is not in the input certainly does not exist.
func (q *inquiry) complete() bool { return q.Input.Complete && !q.Input.Partial }

// refusef reports what keeps a workload out: an error if that is certain, and else a warning.
func (q *inquiry) refusef(r *rule.Rule, certain bool, at rule.Place, format string, args ...any) *rule.Finding {
	p := q.As(r).On(at.Object)
	if certain && q.doubt == "" {
		q.refusals = append(q.refusals, p.Errorf(at.Path, format, args...))
		return q.refusals[len(q.refusals)-1]
	}
	q.Conclude(report.Skipped)
	f := p.Warnf(at.Path, format, args...)
	q.refusals = append(q.refusals, f)
	if q.doubt != "" {
		f.Addf("%s", q.doubt)
	}
	return f
}

// here is a place in the subject.
func (q *inquiry) here(path rule.Path) rule.Place { return rule.Place{Object: q.Object, Path: path} }

// unseen records an object that the subject depends on. It is nil if the input lacks it, and otherwise cannot be read.
func (q *inquiry) unseen(from rule.Place, kind, name string, o *rule.Object) {
	q.Conclude(report.Skipped)
	path := rule.NamePath
	if from.Object == q.Object {
		path = from.Path
	}
	if o != nil {
		q.Skipf(path, "%s %s cannot be read in full, so admission is not fully checked.", kind, phrase.Value(name))
		return
	}
	if len(q.absent) == 0 {
		q.absentAt = path
	}
	i := slices.IndexFunc(q.absent, func(a absence) bool { return a.kind == kind })
	if i < 0 {
		q.absent = append(q.absent, absence{kind, []string{name}})
	} else if !slices.Contains(q.absent[i].names, name) {
		q.absent[i].names = append(q.absent[i].names, name)
	}
}
