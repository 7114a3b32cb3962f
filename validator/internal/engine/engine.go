// Package engine takes an input through a cluster's steps, in a cluster's order.
package engine

import (
	"sync"

	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/explain"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/memo"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/textrules"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// MaxFindings limits the findings that a report shows. The manifest package has the limits on text.
const MaxFindings = 1_000

// Engine is everything that the checker knows.
type Engine struct {
	rule.Package
	// Matcher knows the messages that the rules explain.
	Matcher         func() explain.Matcher
	unread          map[runtimeschema.GroupKind][]rule.Path
	kindHasChildren map[runtimeschema.GroupKind]bool
	ruleSets        memo.Map[string, *ruleSet]
}

// New joins packages. Their order is that in which mutators run, and in which rules may reword a library's error.
func New(packages ...rule.Package) *Engine {
	e := &Engine{Package: rule.Package{Kinds: []*rule.Kind{crdKind}}}
	for _, p := range packages {
		e.Kinds, e.Rules = append(e.Kinds, p.Kinds...), append(e.Rules, p.Rules...)
		e.Mutators, e.PodMutators = append(e.Mutators, p.Mutators...), append(e.PodMutators, p.PodMutators...)
		if p.Started != nil {
			e.Started = p.Started
		}
		e.Describers = append(e.Describers, p.Describers...)
	}
	e.Matcher = sync.OnceValue(func() explain.Matcher { return newMatcher(e.Rules) })
	e.unread, e.kindHasChildren = map[runtimeschema.GroupKind][]rule.Path{}, map[runtimeschema.GroupKind]bool{}
	for _, kind := range e.Kinds {
		e.unread[kind.GroupKind], e.kindHasChildren[kind.GroupKind] = kind.Unread, kind.Children != nil
	}
	return e
}

// Task is one input and its settings.
type Task struct {
	Sources, OldSources []*manifest.Source
	Cluster             release.Cluster
	Complete            bool
	Namespace           string
	Ignore              []string
	// Memory, if set, carries objects from one check to the next. Their sources must be kept.
	Memory *Memory
}

// A check is the state of one Run.
type check struct {
	*Engine
	Task
	input           *rule.Input
	files, oldFiles []file
	items, olds     []*item
	hasOwnSchema    map[*schema.Type]*manifest.Source
	rules           *ruleSet
}

// An item is one object of the input, or one document that is not an object, with what was learnt about it.
type item struct {
	*rule.Object
	result *rule.Result
	fault  *manifest.Fault
	// source is the file that the item comes from.
	source *manifest.Source
	found  []placed
	// ignored counts the findings that were switched off.
	ignored   int
	unchecked []report.NotChecked
	// crash holds a panic, which costs this item its verdict and spares the others.
	crash any
	// settled is an earlier check's summary of an object of a SelfContained kind, of which there was nothing to say.
	settled *report.Object
}

func newItem(text *manifest.Object) *item {
	o := rule.NewObject(text)
	return &item{Object: o, result: rule.NewResult(o, new(rule.Choices)), source: text.Source}
}

func (it *item) isFault() bool  { return it.fault != nil }
func (it *item) isUpdate() bool { return it.Object != nil && it.Old != nil }
func (it *item) hasChildren() bool {
	return it.Object != nil && it.Kind != nil && it.Kind.Children != nil
}

func (it *item) unfold() { it.Text.Unfold() }

func (it *item) release() {
	it.Value, it.View, it.result.Findings, it.result.Gaps = nil, nil, nil, nil
	// Only a finding's fixes still need the spec as written.
	if len(it.found) == 0 {
		it.Text.Fold()
	}
}

func where(items []*item, keep func(*item) bool) (kept []*item) {
	for _, it := range items {
		if keep(it) {
			kept = append(kept, it)
		}
	}
	return kept
}

// Run checks one input. Findings carry no URL yet.
func (e *Engine) Run(task Task) report.Report {
	rules := e.rulesFor(task.Cluster)
	c := &check{Engine: e, Task: task, rules: rules, input: &rule.Input{
		Cluster: task.Cluster, Complete: task.Complete, Namespace: task.Namespace, PodMutators: e.PodMutators, Started: e.Started, Rules: rules.all,
	}}
	c.forgetIfStale()
	if err := c.parse(); err != nil {
		return Refusal(err)
	}
	if c.gatherTypes(); len(c.hasOwnSchema) > 0 {
		c.unsettle()
	}

	each(c.olds, c.identify, c.decode)
	fresh := where(c.items, func(it *item) bool { return it.settled == nil })
	each(fresh, c.identify)
	c.pairUpdates()

	// Rules read these objects' views, so each step ends for all of them before the next starts,
	// and only a step that reads no other object changes a view.
	shared := where(fresh, func(it *item) bool { return !it.hasChildren() })
	each(shared, (*item).unfold)
	updates := where(shared, (*item).isUpdate)
	each(where(shared, func(it *item) bool { return !it.isUpdate() }), c.decode)
	each(updates, c.decodeAlone)
	c.index()
	each(c.olds, c.mutateOld)
	each(c.olds, c.applyMutations)
	each(updates, c.mergeWithOld, c.decode)
	each(shared, c.mutate)
	each(shared, c.applyMutations, c.validateSchema)
	each(shared, c.underEachChoice(c.validate))
	each(shared, c.underEachChoice(c.admit), c.conclude)

	// No rule reads the view of another object that has children, so each goes all the way alone, and then gives its memory back.
	each(where(fresh, (*item).hasChildren), (*item).unfold,
		c.underEachChoice(c.mergeWithOld, c.decode, c.mutate, c.applyMutations, c.validateSchema, c.validate, c.admit), c.conclude, (*item).release)
	c.remember(fresh)
	return c.report()
}

// Refusal is the report for an input that is not checked at all.
func Refusal(reason error) report.Report {
	return report.Report{
		Verdict: report.Unchecked, Error: reason.Error(), Objects: []report.Object{}, Findings: []report.Finding{},
		NotChecked: []report.NotChecked{{Line: 1, Reason: "Nothing was checked: " + reason.Error() + ".", Object: -1}},
	}
}

func (c *check) pass(it *item, stage report.Stage) *rule.Pass {
	return it.result.Pass(c.input, it.Object, stage)
}

// conclude gives an object's findings and gaps their places in the text.
func (c *check) conclude(it *item) {
	textrules.ReportUnreadable(c.pass(it, rule.Apply), it.result)
	it.found, it.ignored = c.placeFindings(it)
	it.unchecked = it.placeGaps()
}
