package recorder

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// question is a case on its way through the stages.
type question struct {
	recording.Case
	documents, old []document
	// objects are those of the documents.
	objects   []object
	settings  plane.Settings
	withKueue bool

	mu    sync.Mutex
	entry recording.Entry
	// err is a fault of the harness. The case then has no answer.
	err error
}

func newQuestion(c recording.Case) *question {
	documents := readDocuments(c.Request.Files, c.Request.Values)
	q := &question{
		Case: c, documents: withoutForeign(documents), old: withoutForeign(readDocuments(c.Request.Old, c.Request.Values)),
		settings:  plane.Settings{Gates: c.Request.FeatureGates, Kueue: kueueConfiguration(objectsOf(documents))},
		withKueue: c.Request.KueueVersion != release.None,
		entry:     recording.Entry{Name: c.Name, Key: c.Key()},
	}
	q.objects = objectsOf(q.documents)
	// An update meets whatever the controllers have made of the old object by then, which no manifest tells.
	if len(q.old) > 0 {
		q.Through = report.Apply
	}
	return q
}

func (q *question) namespace() string { return cmp.Or(q.Request.Namespace, "default") }

func (q *question) has(kinds ...string) bool { return len(ofKind(q.objects, kinds...)) > 0 }

// operators names those of plane.OtherOperators whose kinds the case has, or whose webhook its Pods meet.
func (q *question) operators() []string {
	var names []string
	for _, operator := range plane.OtherOperators {
		if slices.ContainsFunc(slices.Concat(q.objects, objectsOf(q.old)), func(o object) bool {
			return group(o) == operator.Group || operator.Name == "lws" && strings.Contains(string(encode(o)), "leaderworkerset.sigs.k8s.io/")
		}) {
			names = append(names, operator.Name)
		}
	}
	return names
}

// beyondNamespace finds a policy on cluster-wide objects, or on names that a sandbox changes.
var beyondNamespace = regexp.MustCompile(`"resources":\[[^\]]*"(\*|clusterqueues|cohorts|resourceflavors|nodes|namespaces|\w+classes)"|` +
	`(priority|runtime)ClassName|priority-class|\.namespace\b|namespaceObject\.metadata\.name`)

// needsWholeCluster reports whether the case's objects would act on other cases, or act differently under other names.
func (q *question) needsWholeCluster() bool {
	return slices.ContainsFunc(slices.Concat(q.objects, objectsOf(q.old)), func(o object) bool {
		return o["globalDefault"] == true || kind(o) == policyKind && beyondNamespace.Match(encode(o))
	})
}

// note adds messages to one of the entry's lists.
func (q *question) note(list *[]string, messages []string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, message := range messages {
		*list = append(*list, stabilise(message))
	}
	slices.Sort(*list)
	*list = slices.Compact(*list)
}

// fail notes a fault of the harness, unless err is nil.
func (q *question) fail(err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.err = errors.Join(q.err, err)
}

// stopAt says that the cluster cannot be asked about the stages after one.
func (q *question) stopAt(stage report.Stage, reason string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if recording.Before(stage, q.entry.Through) {
		q.entry.Through, q.entry.Unasked = stage, stabilise(reason)
	}
}

func (q *question) conclude() recording.Entry {
	e := &q.entry
	if recording.Before(e.Through, report.Start) {
		e.Start = nil
	}
	if recording.Before(e.Through, report.Queue) {
		e.Queue, e.Inactive, e.Admitted = nil, nil, nil
	}
	// What one job fails at, the case fails at, whatever could not be asked about another.
	if len(e.Children) > 0 {
		e.Through, e.Unasked = report.Children, ""
		if len(e.Queue) > 0 && q.queuesFirst() {
			e.Through, e.QueuedFirst = report.Queue, true
		}
	}
	switch {
	case e.Through == "":
		e.Verdict = report.Unchecked
	case len(e.Apply) > 0:
		e.Verdict = report.Rejected
	case len(e.Children) > 0:
		e.Verdict = report.ChildrenFail
	case len(e.Queue)+len(e.Inactive) > 0:
		e.Verdict = report.NeverAdmitted
	case len(e.Start) > 0:
		e.Verdict = report.NeverStarts
	default:
		e.Verdict = report.OK
	}
	if e.Verdict != report.OK {
		e.Admitted = nil
	}
	return *e
}
