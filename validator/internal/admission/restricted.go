package admission

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	psa "k8s.io/pod-security-admission/api"
	psapolicy "k8s.io/pod-security-admission/policy"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

const podContextPath rule.Path = "spec.securityContext"

// A hardening is what a Pod must add to meet the restricted level. It changes no value that is written.
type hardening struct {
	// settings are for a message, and path is the first container that lacks one.
	settings []string
	path     rule.Path
	changes  []manifest.Change
	// contexts are the securityContexts that were read.
	contexts []rule.Path
	// unfixable is set if a container is not in the text, or cannot have a setting beside its own.
	unfixable bool
}

// An addition is one setting that restricted asks for. It is offered each container, and returns the changes that it made.
type addition struct {
	setting string
	add     func(pod *corev1.PodSecurityContext, own *corev1.SecurityContext, at rule.Path) (path rule.Path, value any)
}

var additions = []addition{
	{"allowPrivilegeEscalation: false", func(_ *corev1.PodSecurityContext, own *corev1.SecurityContext, at rule.Path) (rule.Path, any) {
		if own.AllowPrivilegeEscalation != nil {
			return "", nil
		}
		own.AllowPrivilegeEscalation = new(false)
		return at.Child("allowPrivilegeEscalation"), false
	}},
	{"capabilities.drop: [ALL]", func(_ *corev1.PodSecurityContext, own *corev1.SecurityContext, at rule.Path) (rule.Path, any) {
		if own.Capabilities = cmp.Or(own.Capabilities, &corev1.Capabilities{}); slices.Contains(own.Capabilities.Drop, "ALL") {
			return "", nil
		}
		own.Capabilities.Drop = []corev1.Capability{"ALL"}
		return at.Child("capabilities", "drop"), []any{"ALL"}
	}},
	{"runAsNonRoot: true", func(pod *corev1.PodSecurityContext, own *corev1.SecurityContext, _ rule.Path) (rule.Path, any) {
		if pod.RunAsNonRoot != nil || own.RunAsNonRoot != nil {
			return "", nil
		}
		pod.RunAsNonRoot = new(true)
		return podContextPath.Child("runAsNonRoot"), true
	}},
	{"seccompProfile.type: RuntimeDefault", func(pod *corev1.PodSecurityContext, own *corev1.SecurityContext, _ rule.Path) (rule.Path, any) {
		if pod.SeccompProfile != nil || own.SeccompProfile != nil {
			return "", nil
		}
		pod.SeccompProfile = &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}
		return podContextPath.Child("seccompProfile", "type"), string(corev1.SeccompProfileTypeRuntimeDefault)
	}},
}

// harden keeps each addition that changes the library's answer, and returns the checks that still fail.
func harden(p *rule.Pass, pod *corev1.Pod, level psa.LevelVersion, failed []psapolicy.CheckResult) (*hardening, []psapolicy.CheckResult) {
	h := &hardening{contexts: []rule.Path{podContextPath}}
	for _, a := range additions {
		trial, next := pod.DeepCopy(), *h
		for path, c := range workload.Containers("spec", &trial.Spec) {
			c.SecurityContext = cmp.Or(c.SecurityContext, &corev1.SecurityContext{})
			at := path.Child("securityContext")
			changed, value := a.add(trial.Spec.SecurityContext, c.SecurityContext, at)
			if changed == "" {
				continue
			}
			written := p.WrittenValue(path.Child("name")) == c.Name
			if !written && changed.Within(at) && copiesContext(p, pod, at) {
				continue
			}
			next.changes, next.contexts = append(slices.Clip(next.changes), manifest.Set(changed, value)), append(slices.Clip(next.contexts), at)
			next.path = cmp.Or(next.path, at)
			next.unfixable = next.unfixable || changed.Within(at) && (!written || mustEscalate(c.SecurityContext))
		}
		if left := failedChecks(trial, level); !slices.Equal(left, failed) {
			next.settings = append(next.settings, a.setting)
			h, pod, failed = &next, trial, left
		}
	}
	return h, failed
}

// copiesContext reports whether a container that a controller adds takes the securityContext at path from another, and so is fixed with it.
func copiesContext(p *rule.Pass, pod *corev1.Pod, at rule.Path) bool {
	for path, c := range workload.Containers("spec", &pod.Spec) {
		if p.WrittenValue(path.Child("name")) == c.Name && p.Written(path.Child("securityContext")).Is(p.Written(at)) {
			return true
		}
	}
	return false
}

// mustEscalate reports whether Kubernetes refuses allowPrivilegeEscalation: false beside a container's other settings.
func mustEscalate(c *corev1.SecurityContext) bool {
	return ptr.Deref(c.Privileged, false) || c.Capabilities != nil && slices.Contains(c.Capabilities.Add, "CAP_SYS_ADMIN")
}

func (h *hardening) offer(f *rule.Finding) {
	if f.DependsOn(h.contexts...); !h.unfixable {
		f.FixOnCreate(false, "Add what restricted asks for", h.changes...)
	}
}
