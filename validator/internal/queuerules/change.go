package queuerules

import (
	"cmp"
	"fmt"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/now"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var changeStrandsWorkload = &rule.Rule{
	ID: "change-strands-workload", Stage: rule.Queue, Warning: true, Releases: kueue.AnyRelease,
	Summary: "A change to the queues leaves a workload that Kueue could admit with no way in.",
	Advice:  "Keep room for it, or have its owner change it or move it to another queue first.",
	Check:   reportEffects(report.Warning),
}

var changeFreesWorkload = &rule.Rule{
	ID: "change-frees-workload", Stage: rule.Queue, Note: true, Releases: kueue.AnyRelease,
	Summary: "A change to the queues lets in a workload that was stuck or waiting.",
	Advice:  "Nothing, if you want it to run. Otherwise delete or deactivate it first.",
	Check:   reportEffects(report.Note),
}

// effect is what a change to the queues does to one workload: a warning if it strands it, and a note if it frees it.
type effect struct {
	severity report.Severity
	message  string
	// workload is where it names its queue, and edit is where the queues change.
	workload, edit rule.Place
}

// oldEffects holds the effects on the workloads of the old files, by the object that is edited.
type oldEffects map[*rule.Object][]*effect

// reportEffects reports at the workload or, as the old files get no findings, at the edit.
func reportEffects(severity report.Severity) func(*rule.Pass) {
	return func(p *rule.Pass) {
		change := route.ChangeOf(p.Input)
		if change == nil {
			return
		}
		if _, edited := change.Edits[p.Object]; edited {
			for _, e := range rule.Memo(p.Input, findOldEffects)[p.Object] {
				if e.severity == severity {
					p.On(p.AsWritten()).Reportf(severity, e.edit.Path, "%s", e.message).
						See(e.workload.Object, e.workload.Path, "the workload").FollowsFrom(refusesApply)
				}
			}
		} else if e := rule.Once(p, func(p *rule.Pass) *effect { return effectOn(p.Input, p.Object) }); e != nil && e.severity == severity {
			p.Reportf(severity, e.workload.Path, "%s", e.message).See(e.edit.Object.AsWritten(), e.edit.Path, "the change")
		}
	}
}

// refusesApply holds for an error by which the change never takes effect.
func refusesApply(f *rule.Finding) bool { return f.Stage == rule.Apply }

func findOldEffects(in *rule.Input) oldEffects {
	found := oldEffects{}
	for _, o := range in.All {
		if !o.Text.Source.Old() {
			continue
		}
		if e := effectOn(in, o); e != nil {
			found[e.edit.Object] = append(found[e.edit.Object], e)
		}
	}
	return found
}

// effectOn follows an object's workloads through the queues as they were and as they will be. It returns nil if they fare alike.
func effectOn(in *rule.Input, o *rule.Object) *effect {
	if _, submitted := o.View.(*api.Workload); !submitted && !o.IsJob() {
		return nil
	}
	change, who := route.ChangeOf(in), now.PresenceOf(in, o)
	if who == nil {
		return nil
	}
	earlier, later := rule.Detached(change.Before, o), rule.Detached(in, o)
	was, is := route.Requeued(earlier), route.Requeued(later)
	for i := range min(len(was), len(is)) {
		edited := change.Touching(is[i], was[i])
		if edited == nil {
			continue
		}
		severity, message := compareFates(subject{Pass: earlier, Route: was[i]}, subject{Pass: later, Route: is[i]}, who)
		if message != "" {
			return &effect{
				severity: severity, message: fmt.Sprintf("The change to %s %q %s", edited.Kind.Kind, edited.Name, message),
				workload: rule.Place{Object: o, Path: is[i].QueuePath}, edit: rule.Place{Object: edited, Path: change.Edits[edited]},
			}
		}
	}
	return nil
}

// compareFates returns the rest of a sentence that starts with the change, or "".
func compareFates(before, after subject, who *now.Presence) (report.Severity, string) {
	const advice = "Keep room for it, or ask its owner to change it or to use another queue."
	label := fmt.Sprintf("%s in namespace %q", who.Label, after.Namespace)
	switch {
	case before.admissible() && after.refusal() != "" && who.Reserved:
		return report.Warning, fmt.Sprintf("strands %s, which has its quota now, once it is evicted: %s. %s", label, after.refusal(), advice)
	case before.admissible() && after.refusal() != "":
		return report.Warning, fmt.Sprintf("strands %s, which Kueue could admit before: %s. %s", label, after.refusal(), advice)
	case who.Reserved || !after.admissible():
	case before.refusal() != "":
		return report.Note, fmt.Sprintf("frees %s. Without the change, %s.", label, before.refusal())
	case waitsForOthers(now.Of(before.Pass)) && admittedNow(now.Of(after.Pass)):
		return report.Note, fmt.Sprintf("frees %s, which had to wait, unless another takes the room first. %s", label, now.Of(after.Pass).Reason)
	}
	return "", ""
}

func waitsForOthers(a *now.Answer) bool { return a != nil && a.Busy }

func admittedNow(a *now.Answer) bool {
	return a != nil && (a.State == report.Fits || a.State == report.Preempts)
}

// admissible reports whether idle queues admit the workload.
func (s subject) admissible() bool {
	return s.Decision != nil && s.Decision.Complete() && s.Obstacle() == ""
}

// refusal says in a clause why idle queues do not admit the workload. It returns "" if they do, or if that is not known.
func (s subject) refusal() string {
	d := s.Decision
	if obstacle := s.Obstacle(); obstacle != "" || d == nil {
		return obstacle
	}
	for _, set := range s.Sets {
		if names := d.Snapshot.Uncovered(set.PodSet); len(names) > 0 {
			return fmt.Sprintf("ClusterQueue %q does not cover %s", s.Queue.Name, phrase.Or(resourceNames(names)))
		}
	}
	var doubt string
	if d.MayFit {
		doubt = ", as far as the input shows"
	}
	for _, u := range s.unmetChoices() {
		if !s.undecided(u) {
			return fmt.Sprintf("%s %s; %s%s", s.Subject(u.Sets), cmp.Or(phrase.And(s.shortSums(u)), "a flavor"), s.flavorClauses(u), doubt)
		}
	}
	if d.Misplaced != nil && d.Inexact == 0 {
		return fmt.Sprintf("%s cannot be placed on the Nodes (%s)%s", s.Labels(d.Misplaced.Sets()...), s.misplacement().problem, doubt)
	}
	return ""
}
