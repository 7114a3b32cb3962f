package ray

import (
	"slices"
	"strconv"
	"time"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const upgradePath rule.Path = "spec.upgradeStrategy"

var serviceInvalid = &rule.Rule{
	ID: "ray-service-invalid", Stage: rule.Children,
	Summary: "KubeRay refuses a RayService's upgrade strategy, its initializing timeout, or a name for its head Service.",
	Advice:  "Change or remove the field that the message names. Until then KubeRay creates no cluster.",
	Explains: []string{
		"headGroupSpec.headService.metadata.name should not be set", "The RayService spec is invalid: Spec.UpgradeStrategy.Type value * is invalid",
		"RayService annotations is invalid", "required for NewClusterWithIncrementalUpgrade", "Percent must be between 0 and 100",
		"intervalSeconds must be greater than 0",
	},
	Check: inOperator(func(p *rule.Pass, service *rayService) {
		c := service.cluster()
		if own := c.Head.Service; own != nil && own.Name != "" {
			refuse(p, c.headPath().Join("headService.metadata.name"), "A RayService names its head Service itself, so KubeRay refuses a name here. Remove it.")
		}
		const timeoutAnnotation = "ray.io/initializing-timeout"
		if timeout := service.Annotations[timeoutAnnotation]; timeout != "" && !isPositiveTime(timeout) {
			refuse(p, rule.AnnotationsPath.Key(timeoutAnnotation), `The timeout is %s. Give a time above 0, such as "30m", or a number of seconds.`,
				phrase.Value(timeout))
		}
		strategy := service.Spec.UpgradeStrategy
		if strategy == nil || strategy.Type == nil {
			return
		}
		const incremental = "NewClusterWithIncrementalUpgrade"
		if types := []string{"NewCluster", incremental, "None"}; !slices.Contains(types, *strategy.Type) {
			p.Errorf(upgradePath.Child("type"), "A RayService has no upgrade strategy %s.", phrase.Value(*strategy.Type)).Suggest(*strategy.Type, types)
		} else if *strategy.Type == incremental && p.Input.Cluster.Gate(gateIncrementalUpgrade) {
			checkIncrementalUpgrade(p, service)
		}
	}),
}

func isPositiveTime(text string) bool {
	if duration, err := time.ParseDuration(text); err == nil {
		return duration > 0
	}
	seconds, err := strconv.ParseInt(text, 10, 64)
	return err == nil && seconds > 0
}

func checkIncrementalUpgrade(p *rule.Pass, service *rayService) {
	if c := service.cluster(); !c.Autoscaling {
		p.Errorf(c.autoscalingPath(), "An incremental upgrade needs the autoscaler. Set enableInTreeAutoscaling: true.").
			See(p.Object, upgradePath.Child("type"), "the upgrade strategy")
	}
	options, at := service.Spec.UpgradeStrategy.Options, upgradePath.Child("clusterUpgradeOptions")
	if options == nil {
		p.Errorf(at, "An incremental upgrade needs clusterUpgradeOptions. Add them.")
		return
	}
	for name, percent := range map[string]*int32{"maxSurgePercent": options.MaxSurgePercent, "stepSizePercent": options.StepSizePercent} {
		if percent != nil && (*percent < 0 || *percent > 100) {
			p.Errorf(at.Child(name), "%s is %d, but must be from 0 to 100.", name, *percent)
		}
	}
	if seconds := options.IntervalSeconds; seconds != nil && *seconds <= 0 {
		p.Errorf(at.Child("intervalSeconds"), "intervalSeconds is %d, but must be above 0.", *seconds)
	}
	if options.GatewayClassName == "" {
		p.Errorf(at.Child("gatewayClassName"), "An incremental upgrade moves traffic through a Gateway. Name its GatewayClass.")
	}
}
