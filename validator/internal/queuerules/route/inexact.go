package route

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
)

// WhyInexact words why Kueue may choose otherwise than the scheduler.
func WhyInexact(why scheduler.Inexact) string { return inexact[why] }

var inexact = map[scheduler.Inexact]string{
	scheduler.UnknownFlavors:      "the flavors that Kueue chooses depend on objects that the input does not show",
	scheduler.UnknownClaims:       "device claims take part in the choice of flavors",
	scheduler.ConcurrentAdmission: "concurrent admission tries each flavor by itself",
	scheduler.TooManyCycles:       "Kueue has too many combinations of flavors to try",
	scheduler.RandomRetryOrder:    "the order in which Kueue retries a group's flavors is left to chance",
	scheduler.BalancedPlacement:   "the " + scheduler.GateBalancedPlacement + " gate is on",
	scheduler.PreferredAffinity:   "the " + scheduler.GatePreferredAffinity + " gate is on",
	scheduler.LeaderBeforeV19:     "Kueue placed leaders differently before v0.19",
	scheduler.SharedHostname:      "Nodes share a " + corev1.LabelHostname + " label, and Kueue takes them for one with the labels of either",
	scheduler.TooMuchWork:         "there are too many Nodes and workloads to try",
}
