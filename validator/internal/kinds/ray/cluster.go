package ray

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// onCluster makes a Check of what KubeRay asks of a cluster's spec. An owner's is checked in its RayCluster.
func onCluster(checks ...func(*rule.Pass, cluster)) func(*rule.Pass) {
	return inOperator(func(p *rule.Pass, object *rayCluster) {
		for _, check := range checks {
			check(p, object.cluster())
		}
	})
}

// refuse reports a field that cannot stay, and offers to remove it.
func refuse(p *rule.Pass, path rule.Path, format string, args ...any) *rule.Finding {
	return p.Errorf(path, format, args...).Fix("Remove "+path.Name(), manifest.Remove(path))
}

var groupInvalid = &rule.Rule{
	ID: "ray-group-invalid", Stage: rule.Children,
	Summary: "KubeRay refuses the head or a worker group: its replica bounds, containers, Ray resources, labels or idle timeout.",
	Advice:  "Change the field that the message names. Until then KubeRay creates no Pod.",
	Explains: []string{
		"has minReplicas * greater than maxReplicas", "worker group * has negative", "GroupSpec should have at least one container",
		"resource fields should not be set in both rayStartParams and Resources", "rayStartParams['labels'] is not supported",
		"invalid label key for * group", "invalid label value for key * group", "worker group *: idleTimeoutSeconds",
		"worker group * cannot be suspended with Autoscaler enabled", "can be suspended only when the RayJobDeletionPolicy feature gate is enabled",
	},
	Check: onCluster(checkMembers, checkWorkers),
}

func checkMembers(p *rule.Pass, c cluster) {
	for _, m := range c.members() {
		if path := m.path.Join("template.spec.containers"); len(m.Template.Spec.Containers) == 0 && p.Has(m.path) {
			p.Errorf(path, "The template of %s has no container. Add the one that runs Ray.", m.name).DependsOn(path)
		}
		params := m.path.Child("rayStartParams")
		for _, name := range []string{"num-cpus", "num-gpus", "memory", "resources"} {
			if m.StartParams[name] != "" && len(m.Resources) > 0 {
				refuse(p, params.Key(name), "The Ray resources of %s are set both here and in its resources field. Keep them in one place.", m.name).
					AtKey().See(p.Object, m.path.Child("resources"), "the other place")
			}
		}
		if _, found := m.StartParams["labels"]; found {
			refuse(p, params.Key("labels"), "KubeRay does not take labels in rayStartParams. Put them in the labels field of %s.", m.name).AtKey()
		}
		for _, key := range slices.Sorted(maps.Keys(m.Labels)) {
			if path := m.path.Child("labels").Key(key); len(content.IsLabelKey(key)) > 0 {
				p.Errorf(path, "The labels of %s go on its Pods too, and %s is not a valid label key.", m.name, phrase.Value(key)).AtKey()
			} else if len(content.IsLabelValue(m.Labels[key])) > 0 {
				p.Errorf(path, "The labels of %s go on its Pods too, and %s is not a valid label value.", m.name, phrase.Value(m.Labels[key]))
			}
		}
	}
}

func checkWorkers(p *rule.Pass, c cluster) {
	for i := range c.Workers {
		workers, at := &c.Workers[i], c.workersPath().Index(i)
		operator.NotNegative(p, at.Child("minReplicas"), &workers.MinReplicas)
		operator.NotNegative(p, at.Child("maxReplicas"), workers.MaxReplicas)
		if most := workers.most(); most >= 0 && workers.MinReplicas > most {
			p.Errorf(at.Child("minReplicas"), "minReplicas is %d, above the maxReplicas of %d, so KubeRay creates no Pod. Lower one, or raise the other.",
				workers.MinReplicas, most).See(p.Object, at.Child("maxReplicas"), "the maximum")
		}
		idle := at.Child("idleTimeoutSeconds")
		operator.NotNegative(p, idle, workers.IdleTimeoutSeconds)
		if timeout := workers.IdleTimeoutSeconds; timeout != nil && *timeout >= 0 && c.options().Version != "v2" && c.versionVariable() == "" {
			refuse(p, idle, "A worker group's idleTimeoutSeconds needs version 2 of the autoscaler. Set autoscalerOptions.version to v2, or remove it.").
				DependsOn(c.optionsPath())
		}
		switch {
		case !workers.Suspend:
		case c.Autoscaling:
			refuse(p, at.Child("suspend"), "A worker group cannot be suspended while the autoscaler is on. Remove suspend, or turn autoscaling off.")
		case !p.Input.Cluster.Gate(gateDeletionPolicy):
			refuse(p, at.Child("suspend"), "Suspending a worker group needs KubeRay's %s gate, which is off.", gateDeletionPolicy).
				Offer(release.SwitchGate(gateDeletionPolicy, true))
		}
	}
}

const versionVariable = "RAY_enable_autoscaler_v2"

// versionVariable returns the path of the head's variable that turns version 2 of the autoscaler on, or "".
func (c cluster) versionVariable() rule.Path {
	if value, path := c.headVariable(versionVariable); value == "1" || value == "true" {
		return path
	}
	return ""
}

var optionsConflict = &rule.Rule{
	ID: "ray-options-conflict", Stage: rule.Children,
	Summary: "A Ray cluster's settings for fault tolerance, the autoscaler, authentication or upgrades do not go together.",
	Advice:  "Set each in its own options block alone, and not in variables, annotations or rayStartParams too.",
	Explains: []string{
		"annotation and GcsFaultToleranceOptions are both set", "is set which implicitly enables GCS fault tolerance",
		"when GcsFaultToleranceOptions is enabled", "cannot set redis username in rayStartParams or environment variables",
		"when enableInTreeAutoscaling is false", "both .spec.autoscalerOptions.version and head Pod env var",
		"should be Never or unset when using autoscaler V2", "autoscalerOptions.idleTimeoutSeconds must be non-negative",
		"authOptions.mode is 'token' but", "authOptions.enableK8sTokenAuth is enabled", "K8s token auth mode is currently not supported",
		"upgradeStrategy cannot be set when RayCluster is created by",
	},
	Check: onCluster(checkFaultTolerance, checkAutoscaler, checkAuth, checkUpgradeStrategy),
}

func checkFaultTolerance(p *rule.Pass, c cluster) {
	instead := func(path rule.Path, what, field string) {
		if path != "" {
			p.Errorf(path, "KubeRay refuses %s here. Set gcsFaultToleranceOptions.%s instead.", what, field)
		}
	}
	variable := func(name, field string) {
		_, path := c.headVariable(name)
		instead(path, "the variable "+name, field)
	}
	param := func(name, field string) {
		if c.Head.StartParams[name] != "" {
			instead(c.headPath().Child("rayStartParams").Key(name), name, field)
		}
	}
	variable("REDIS_USERNAME", "redisUsername")
	param("redis-username", "redisUsername")
	if c.FaultTolerance != nil || !c.faultTolerant() && p.Readable(rule.AnnotationsPath) {
		variable("RAY_REDIS_ADDRESS", "redisAddress")
	}
	if c.FaultTolerance == nil {
		return
	}
	variable("REDIS_PASSWORD", "redisPassword")
	param("redis-password", "redisPassword")
	const storageAnnotation = "ray.io/external-storage-namespace"
	if c.meta.Annotations[storageAnnotation] != "" {
		instead(rule.AnnotationsPath.Key(storageAnnotation), "this annotation", "externalStorageNamespace")
	}
	if c.meta.Annotations[faultToleranceAnnotation] != "" {
		refuse(p, rule.AnnotationsPath.Key(faultToleranceAnnotation),
			"gcsFaultToleranceOptions replaces this annotation, and KubeRay refuses both together. Remove it.").AtKey()
	}
}

func checkAutoscaler(p *rule.Pass, c cluster) {
	options := c.options()
	operator.NotNegative(p, c.optionsPath().Child("idleTimeoutSeconds"), options.IdleTimeoutSeconds)
	if !c.Autoscaling {
		if path := c.versionVariable(); path != "" {
			refuse(p, path, "%s is on, but the autoscaler is off. Set enableInTreeAutoscaling: true, or remove the variable.", versionVariable).
				DependsOn(c.autoscalingPath())
		}
		return
	}
	if _, path := c.headVariable(versionVariable); path != "" && options.Version != "" {
		refuse(p, path, "autoscalerOptions.version replaces the variable %s, and KubeRay refuses both together. Remove the variable.", versionVariable)
	}
	if options.Version == "v2" {
		for _, m := range c.members() {
			checkNeverRestarts(p, m, "With version 2 of the autoscaler")
		}
	}
}

func checkNeverRestarts(p *rule.Pass, m member, when string) {
	if policy := m.Template.Spec.RestartPolicy; policy != "" && policy != corev1.RestartPolicyNever {
		refuse(p, m.path.Join("template.spec.restartPolicy"), "%s, the restartPolicy of %s must be Never or left out, not %s.", when, m.name, phrase.Value(policy))
	}
}

func checkAuth(p *rule.Pass, c cluster) {
	if c.Auth == nil {
		return
	}
	at := c.path.Child("authOptions")
	byCluster := at.Child("enableK8sTokenAuth")
	switch {
	case c.Auth.ByCluster && createdByRay(p):
		refuse(p, byCluster, "KubeRay supports enableK8sTokenAuth only in a RayCluster, and not in a %s.", p.Parent.Kind.Kind)
		return
	case c.Auth.ByCluster && c.Auth.Mode != "token":
		p.Errorf(byCluster, "enableK8sTokenAuth needs mode: token. Set that, or remove it.").DependsOn(at).Fix("Set mode to token", manifest.Set(at.Child("mode"),
			"token"))
	case c.Auth.ByCluster && c.Auth.SecretName != "":
		refuse(p, at.Child("secretName"), "With enableK8sTokenAuth the tokens come from Kubernetes, so KubeRay refuses secretName. Remove one of the two.")
	}
	if c.Auth.Mode != "token" {
		return
	}
	feature, least := "mode: token", "2.52.0"
	if c.Auth.ByCluster {
		feature, least = "enableK8sTokenAuth", "2.55.0"
	}
	if has, err := version.ParseGeneric(c.RayVersion); err != nil || has.LessThan(version.MustParseGeneric(least)) {
		p.Errorf(c.path.Child("rayVersion"), "%s needs a rayVersion of %s or later, and it is %s. Use such a release of Ray, and name it there.",
			feature, least, phrase.Value(c.RayVersion)).See(p.Object, at, "authentication is set here")
	}
}

func checkUpgradeStrategy(p *rule.Pass, c cluster) {
	if c.UpgradeStrategy != nil && c.UpgradeStrategy.Type != "" && createdByRay(p) {
		refuse(p, c.path.Child("upgradeStrategy"), "The cluster of a %s cannot have an upgradeStrategy of its own. Remove it.", p.Parent.Kind.Kind).AtKey()
	}
}
