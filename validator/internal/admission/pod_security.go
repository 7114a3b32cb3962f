package admission

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	psa "k8s.io/pod-security-admission/api"
	psapolicy "k8s.io/pod-security-admission/policy"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

var podSecurityRefusal = &rule.Rule{
	ID:       "pod-security-refusal",
	Stage:    rule.Apply,
	Summary:  "The namespace enforces a Pod Security level that the Pods do not meet.",
	Advice:   "Add what the level asks for and remove what it forbids, or use a namespace that allows more.",
	Explains: []string{`is forbidden: violates PodSecurity "*":`, `violates PodSecurity "*":`},
	Check: underPodSecurity(func(p *rule.Pass, namespace *rule.Object, levels psa.Policy) {
		for _, v := range violationsOf(p, levels.Enforce) {
			f := p.Errorf(v.path, "Namespace %q enforces the Pod Security level %s, which refuses %s%s", namespace.Name, levelName(levels.Enforce), Subject(p), v.words)
			v.finish(f, namespace, psa.EnforceLevelLabel)
		}
	}),
}

var podSecurityWarning = &rule.Rule{
	ID:       "pod-security-warning",
	Stage:    rule.Apply,
	Warning:  true,
	Summary:  "The Pods are created, but do not meet a Pod Security level that the namespace warns of or audits.",
	Advice:   "Meet the level before the namespace starts to enforce it.",
	Explains: []string{`would violate PodSecurity "*":`},
	Check: underPodSecurity(func(p *rule.Pass, namespace *rule.Object, levels psa.Policy) {
		var said []violation
		for _, mode := range []struct {
			level        psa.LevelVersion
			label, words string
		}{{levels.Enforce, "", ""}, {levels.Warn, psa.WarnLevelLabel, "warns of"}, {levels.Audit, psa.AuditLevelLabel, "audits"}} {
			for _, v := range violationsOf(p, mode.level) {
				if mode.label != "" && !slices.ContainsFunc(said, func(earlier violation) bool { return earlier.path == v.path }) {
					f := p.Warnf(v.path, "Namespace %q %s the Pod Security level %s, which would refuse "+
						"%s%s", namespace.Name, mode.words, levelName(mode.level), Subject(p), v.words)
					v.finish(f, namespace, mode.label)
				}
				said = append(said, v)
			}
		}
	}),
}

// unlabelled is what a cluster asks of a namespace without labels, unless its admission configuration says more.
var unlabelled = func() psa.Policy {
	open := psa.LevelVersion{Level: psa.LevelPrivileged, Version: psa.LatestVersion()}
	return psa.Policy{Enforce: open, Audit: open, Warn: open}
}()

// applyNamespace adds the PodSecurity plugin's check of the labels, which an update may leave as wrong as they were.
func applyNamespace(written, old *corev1.Namespace) field.ErrorList {
	_, errs := psa.PolicyToEvaluate(written.Labels, unlabelled)
	if old != nil {
		if _, before := psa.PolicyToEvaluate(old.Labels, unlabelled); reflect.DeepEqual(errs, before) {
			errs = nil
		}
	}
	for i, err := range errs {
		if !strings.HasSuffix(err.Field, "-version]") {
			levels := []psa.Level{psa.LevelPrivileged, psa.LevelBaseline, psa.LevelRestricted}
			errs[i] = field.NotSupported(nil, err.BadValue, levels)
			errs[i].Field = err.Field
		}
	}
	return append(errs, apiserver.ApplyNamespace(written, old)...)
}

func underPodSecurity(check func(p *rule.Pass, namespace *rule.Object, levels psa.Policy)) func(*rule.Pass) {
	onAny := inScene(func(p *rule.Pass, s *scene) {
		namespace := s.held(p, rule.Lookup[corev1.Namespace](p, "", p.Namespace))
		if namespace == nil || p.Old != nil && slices.Equal(imagesOf(p.Object), imagesOf(p.Old)) {
			return
		}
		switch levels, errs := psa.PolicyToEvaluate(namespace.View.(*corev1.Namespace).Labels, unlabelled); {
		case levels.FullyPrivileged():
		// A cluster that holds a bad label enforces restricted, but takes no new one.
		case len(errs) > 0 && !namespace.Stored || !namespace.Readable(rule.LabelsPath.Key(psa.EnforceLevelLabel), rule.LabelsPath.Key(psa.EnforceVersionLabel)):
			noteUnusable(p, namespace)
		default:
			check(p, namespace, levels)
		}
	})
	return rule.For(func(p *rule.Pass, _ *corev1.Pod) { onAny(p) })
}

// imagesOf lists what an update must change for a Pod to be evaluated again.
func imagesOf(pod *rule.Object) (images []string) {
	for _, c := range workload.Containers("spec", &pod.View.(*corev1.Pod).Spec) {
		images = append(images, c.Image)
	}
	return images
}

func levelName(level psa.LevelVersion) string {
	if level.Latest() {
		return string(level.Level)
	}
	return fmt.Sprintf("%s (as of %s)", level.Level, level.Version)
}

var evaluator = sync.OnceValue(func() psapolicy.Evaluator {
	checks, err := psapolicy.NewEvaluator(psapolicy.DefaultChecks(), nil)
	utilruntime.Must(err)
	return checks
})

func failedChecks(pod *corev1.Pod, level psa.LevelVersion) []psapolicy.CheckResult {
	return slices.DeleteFunc(evaluator().EvaluatePod(level, &pod.ObjectMeta, &pod.Spec), func(r psapolicy.CheckResult) bool { return r.Allowed })
}

// A violation is one thing that a Pod has and may not, or all that it lacks.
type violation struct {
	path rule.Path
	// words end a sentence that has named the level and the Pod.
	words   string
	lacking *hardening
}

func (v violation) finish(f *rule.Finding, namespace *rule.Object, label string) {
	f.DependsOn(v.path).See(namespace, rule.LabelsPath.Key(label), "the level")
	if v.lacking != nil {
		v.lacking.offer(f.AtKey())
	}
}

func violationsOf(p *rule.Pass, level psa.LevelVersion) []violation {
	pod := Pod(p)
	failed := failedChecks(pod, level)
	if len(failed) == 0 {
		return nil
	}
	var violations []violation
	h, failed := harden(p, pod, level, failed)
	if len(h.settings) > 0 {
		words := fmt.Sprintf(" for lacking %s. Add what is missing to the securityContext.", phrase.And(h.settings))
		violations = append(violations, violation{h.path, words, h})
	}
	// A Pod's view always converts, and without a value each violation stands at the spec.
	value, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(pod)
	for _, result := range failed {
		words := fmt.Sprintf(": %s (%s). Change that, or ask the namespace's admin for a level that allows it.", result.ForbiddenReason, result.ForbiddenDetail)
		violations = append(violations, violation{path: placeOf(value, result), words: words})
	}
	return violations
}

// restricts lists the fields that each check reads, by the start of its reason. The library names containers and volumes, but no paths.
var restricts = map[string][]rule.Path{
	"allowPrivilegeEscalation":  {"securityContext.allowPrivilegeEscalation"},
	"forbidden AppArmor":        {"securityContext.appArmorProfile.type"},
	"forbidden sysctls":         {"securityContext.sysctls"},
	"host namespaces":           {"spec.hostNetwork", "spec.hostPID", "spec.hostIPC"},
	"hostPath volumes":          {"volumes[*].hostPath"},
	"hostPort":                  {"ports[*].hostPort"},
	"hostProcess":               {"windowsOptions.hostProcess"},
	"non-default capabilities":  {"capabilities.add"},
	"privileged":                {"securityContext.privileged"},
	"probe or lifecycle host":   {"httpGet.host", "tcpSocket.host"},
	"procMount":                 {"securityContext.procMount"},
	"restricted volume types":   {"volumes[*].name"},
	"runAsNonRoot":              {"securityContext.runAsNonRoot"},
	"runAsUser":                 {"securityContext.runAsUser"},
	"seLinuxOptions":            {"securityContext.seLinuxOptions"},
	"seccompProfile":            {"securityContext.seccompProfile.type"},
	"unrestricted capabilities": {"capabilities.add"},
}

// placeOf returns the first field that a failed check reads, in a container or volume that it names, or else in the Pod itself.
func placeOf(pod map[string]any, result psapolicy.CheckResult) rule.Path {
	var patterns []rule.Path
	for reason, fields := range restricts {
		if strings.HasPrefix(result.ForbiddenReason, reason) {
			patterns = fields
		}
	}
	var named, own []rule.Path
	rule.Path("").Walk(pod, func(at rule.Path, _ any) bool {
		steps := at.Steps()
		switch {
		case at.Parent().Is(rule.AnnotationsPath) && strings.Contains(result.ForbiddenDetail, at.Last()):
			named = append(named, at)
		case !slices.ContainsFunc(patterns, at.EndsWith):
		case len(steps) < 4 || steps[1] == "securityContext":
			own = append(own, at)
		case strings.Contains(result.ForbiddenDetail, strconv.Quote(rule.Path("spec").Child(steps[1]).Key(steps[2]).Child("name").Text(pod))):
			named = append(named, at)
		}
		return true
	})
	return slices.Concat(named, own, []rule.Path{"spec"})[0]
}
