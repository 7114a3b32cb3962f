package admission

import (
	"math"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/handover"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/memo"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// A scene is a state that the cluster may be in when an object is created. There are several where a policy
// follows the object in its file, or where LimitRanges give different defaults, as the server takes those in any order.
// The object is checked in the kindest, so that an error holds for all.
type scene struct {
	// until is the index of the last object of the same file that has been applied.
	until int
	// limitRanges are in the order in which they give their defaults.
	limitRanges []*rule.Object
	// limitsUnknown is set if the namespace has LimitRanges that cannot be followed.
	limitsUnknown bool

	// rival holds what was found in a harsher scene, and caveat says when that comes about.
	rival  *rule.Result
	caveat string
}

// settled is the until of a file that has been applied whole.
const settled = math.MaxInt

var emptyScene = &scene{until: settled}

// policies indexes the objects that scenes are made of.
type policies struct {
	present bool
	// applied lists the indexes of those that a file applies, by the namespace that they act on, or "" for all.
	applied map[fileNamespace][]int
	invalid memo.Map[*rule.Object, bool]
}

type fileNamespace struct {
	file      *manifest.Source
	namespace string
}

func policiesOf(in *rule.Input) *policies {
	return rule.Memo(in, func(in *rule.Input) *policies {
		all := slices.Concat(
			rule.Objects[corev1.LimitRange](in), rule.Objects[corev1.ResourceQuota](in), rule.Objects[corev1.Namespace](in),
			rule.Objects[schedulingv1.PriorityClass](in), rule.Objects[nodev1.RuntimeClass](in),
			rule.Objects[admissionv1.ValidatingAdmissionPolicy](in), rule.Objects[admissionv1.ValidatingAdmissionPolicyBinding](in),
		)
		index := &policies{present: len(all) > 0, applied: map[fileNamespace][]int{}}
		for _, o := range all {
			key := fileNamespace{o.Text.Source, o.Namespace}
			if _, isNamespace := o.View.(*corev1.Namespace); isNamespace {
				key.namespace = o.Name
			}
			if !o.Stored {
				index.applied[key] = append(index.applied[key], o.Index)
			}
		}
		return index
	})
}

// held returns the version of an input object that the cluster holds in the scene, or nil.
func (s *scene) held(p *rule.Pass, o *rule.Object) *rule.Object {
	if o == nil || o.Stored || o.Text.Source != p.Root().Text.Source || o.Index <= s.until {
		return o
	}
	return o.Old
}

// usable reports whether a policy can be read, and is one that a server accepts.
func usable(p *rule.Pass, o *rule.Object) bool {
	return o.Readable("") && (o.Stored || !policiesOf(p.Input).invalid.Get(o, func() bool { return len(o.Kind.Validate(p.On(o))) > 0 }))
}

// inNamespace returns the objects of one kind that the scene has in the pass's namespace, apart from those that are not usable.
func inNamespace[T any](p *rule.Pass, s *scene) (objects, unusable []*rule.Object) {
	if len(rule.Objects[T](p.Input)) == 0 {
		return nil, nil
	}
	for _, name := range rule.IndexOf[T](p.Input).Names[p.Namespace] {
		switch o := s.held(p, rule.Lookup[T](p, p.Namespace, name)); {
		case o == nil:
		case usable(p, o):
			objects = append(objects, o)
		default:
			unusable = append(unusable, o)
		}
	}
	return objects, unusable
}

func noteUnusable(p *rule.Pass, objects ...*rule.Object) {
	for _, o := range objects {
		p.On(p.Root()).NotCheckedf(rule.NamePath, "%s %q is invalid or cannot be read, so it was not applied.", o.Kind.Kind, o.Name)
	}
}

func sceneOf(p *rule.Pass) *scene {
	if !policiesOf(p.Input).present {
		return emptyScene
	}
	return rule.Once(p, chooseScene)
}

func chooseScene(p *rule.Pass) *scene {
	moments := momentsOf(p)
	last := scenesAt(p, settled)
	if len(moments) == 0 && len(last) == 1 {
		return last[0]
	}
	var possible []*scene
	// A controller tries again, so what it creates may meet any later state. kubectl tries once.
	switch {
	case len(moments) == 0:
		possible = last
	case p.Parent == nil:
		possible = scenesAt(p, moments[0])
	default:
		possible = slices.Clip(last)
		for _, until := range moments {
			possible = append(possible, scenesAt(p, until)...)
		}
	}
	results := map[*scene]*rule.Result{}
	errorsIn := func(s *scene) int {
		if results[s] == nil {
			results[s] = s.try(p)
		}
		return len(slices.DeleteFunc(slices.Clone(results[s].Findings), func(f *rule.Finding) bool { return !f.Refuses() }))
	}
	kindest := possible[0]
	for _, s := range possible[1:] {
		if errorsIn(kindest) > 0 && errorsIn(s) < errorsIn(kindest) {
			kindest = s
		}
	}
	chosen := *kindest
	if i := slices.IndexFunc(last, func(s *scene) bool { return s != kindest && errorsIn(s) > errorsIn(kindest) }); i >= 0 {
		chosen.rival = results[last[i]]
		chosen.caveat = "The namespace's LimitRanges give different defaults, and this happens only when the server takes this one first."
		if kindest.until != settled {
			chosen.caveat = "That holds once the whole file has been applied: what is created sooner gets through."
		}
	}
	return &chosen
}

// try runs the apply stage on the pass's object as if the scene were certain.
func (s *scene) try(p *rule.Pass) *rule.Result {
	return p.Trial(func(p *rule.Pass) {
		rule.Once(p, func(*rule.Pass) *scene { return s })
		for _, r := range p.Input.Rules {
			if r.Stage == rule.Apply && r.Check != nil {
				r.Check(p.As(r))
			}
		}
		if _, isPod := p.View.(*corev1.Pod); isPod {
			apiserver.Report(p, p.Kind.Validate(p))
		}
	})
}

// momentsOf lists the points in its file at which the pass's object may be created, before the last policy that acts on it.
// The first is the earliest. It is empty if no policy comes later.
func momentsOf(p *rule.Pass) []int {
	const mostMoments = 8
	root, applied := p.Root(), policiesOf(p.Input).applied
	later := slices.Concat(applied[fileNamespace{root.Text.Source, p.Namespace}], applied[fileNamespace{root.Text.Source, ""}])
	if len(later) == 0 {
		return nil
	}
	first := earliest(p)
	later = slices.DeleteFunc(later, func(index int) bool { return index <= first })
	if len(later) == 0 {
		return nil
	}
	slices.Sort(later)
	later = slices.Compact(later)
	return append([]int{first}, later[:min(len(later)-1, mostMoments)]...)
}

// earliest is the until of the first scene in which the pass's object can be created.
func earliest(p *rule.Pass) int {
	root := p.Root()
	if p.Parent == nil {
		return root.Index
	}
	if root.Old != nil && !heldByUser(p.On(root.Old)) {
		return -1
	}
	first := root.Index
	if _, isPod := p.View.(*corev1.Pod); isPod {
		// A suspended job has no Pod before it has a queue.
		for _, h := range handover.Of(p.On(root)) {
			if queue := rule.Lookup[api.LocalQueue](p, root.Namespace, h.QueueName); !h.Gates() && queue != nil && !queue.Stored && queue.AppliedAfter(root) {
				first = max(first, queue.Index)
			}
		}
	}
	return first
}

// heldByUser reports whether an input object's text suspends it, so that it has no Pod yet.
func heldByUser(p *rule.Pass) bool {
	for _, w := range p.Workloads() {
		if w.Suspended && p.Wrote(w.SuspendPath) {
			return true
		}
	}
	return false
}

// scenesAt returns a scene for each order of the LimitRanges that can make a difference.
func scenesAt(p *rule.Pass, until int) []*scene {
	const mostOrdered = 4
	s := &scene{until: until}
	ranges, unusable := inNamespace[corev1.LimitRange](p, s)
	s.limitRanges, s.limitsUnknown = ranges, len(unusable) > 0
	pod, isPod := p.View.(*corev1.Pod)
	if !isPod || len(ranges) < 2 {
		return []*scene{s}
	}
	rivals, others := disagreeing(&pod.Spec, ranges)
	if len(rivals) > mostOrdered {
		return []*scene{{until: until, limitsUnknown: true}}
	}
	var scenes []*scene
	for _, order := range permutations(rivals) {
		scenes = append(scenes, &scene{until: until, limitRanges: append(order, others...), limitsUnknown: s.limitsUnknown})
	}
	return scenes
}

func permutations[T any](items []T) [][]T {
	if len(items) < 2 {
		return [][]T{slices.Clone(items)}
	}
	var all [][]T
	for i, first := range items {
		for _, rest := range permutations(slices.Concat(items[:i], items[i+1:])) {
			all = append(all, append([]T{first}, rest...))
		}
	}
	return all
}

// inScene makes a Check that holds the objects which are applied or created against the policies.
func inScene(check func(*rule.Pass, *scene)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		if !policiesOf(p.Input).present || !submitted(p) {
			return
		}
		s := sceneOf(p)
		found := p.Collect(func() { check(p, s) })
		for _, f := range found {
			temper(p, f)
		}
		if s.rival == nil {
			return
		}
		for _, f := range s.rival.Findings {
			if f.Rule == p.Rule && f.Refuses() && !slices.ContainsFunc(found, func(own *rule.Finding) bool { return own.Path == f.Path }) {
				warning := p.Reportf(report.Warning, f.Path, "%s %s", f.Message, s.caveat)
				warning.Part, warning.Related, warning.Fixes, warning.IsCause = f.Part, f.Related, f.Fixes, f.IsCause
			}
		}
	}
}

// onNewPod is inScene for the Pods that are yet to be created.
func onNewPod(check func(*rule.Pass, *scene, *corev1.Pod)) func(*rule.Pass) {
	onAny := inScene(func(p *rule.Pass, s *scene) { check(p, s, p.View.(*corev1.Pod)) })
	return rule.OnCreate(func(p *rule.Pass, _ *corev1.Pod) { onAny(p) })
}
