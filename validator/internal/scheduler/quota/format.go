package quota

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Format spells the amount as a manifest would: 8, 500m, 16Gi or 20G. Bytes that have no short spelling are rounded up: 10.47Gi.
func (a Amount) Format(name corev1.ResourceName) string {
	const largestCount, longest = 10_000_000, len("10240Mi")
	switch {
	case name == corev1.ResourceCPU && a%milli != 0:
		return fmt.Sprintf("%dm", a)
	case name == corev1.ResourceCPU:
		return fmt.Sprint(a / milli)
	case !InBytes(name) && (a < largestCount || name == corev1.ResourcePods):
		return fmt.Sprint(a)
	}
	exact := resource.NewQuantity(int64(a), resource.BinarySI).String()
	if other := resource.NewQuantity(int64(a), resource.DecimalSI).String(); len(other) < len(exact) {
		exact = other
	}
	if len(exact) <= longest {
		return exact
	}
	return a.in(binaryUnits[slices.IndexFunc(binaryUnits, func(u unit) bool { return u.size <= a })])
}

// FormatLike spells the amount in the unit of a quota, so that the two can be compared at a glance.
func (a Amount) FormatLike(name corev1.ResourceName, like resource.Quantity) string {
	quota, units := AmountOf(name, like), decimalUnits
	if like.Format == resource.BinarySI {
		units = binaryUnits
	}
	switch i := slices.IndexFunc(units, func(u unit) bool { return quota > 0 && quota%u.size == 0 }); {
	case name == corev1.ResourceCPU && quota%milli != 0 && a > 0:
		return fmt.Sprintf("%dm", a)
	case name == corev1.ResourceCPU && a > milli:
		return strconv.FormatFloat(a.Float(name), 'f', -1, 64)
	case name == corev1.ResourceCPU || quota == 0:
	// A count of 4000 devices is stored as "4k".
	case !InBytes(name) && like.Format != resource.BinarySI && (i < 0 || units[i].suffix == "k"):
		return fmt.Sprint(a)
	case i >= 0 && a >= units[i].size:
		return a.in(units[i])
	}
	return a.Format(name)
}

// InBytes reports whether one of Kubernetes' own resources is measured in bytes.
func InBytes(name corev1.ResourceName) bool {
	return name == corev1.ResourceMemory || name == corev1.ResourceEphemeralStorage || strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
}

type unit struct {
	suffix string
	size   Amount
}

var (
	binaryUnits  = []unit{{"Ei", 1 << 60}, {"Pi", 1 << 50}, {"Ti", 1 << 40}, {"Gi", 1 << 30}, {"Mi", 1 << 20}, {"Ki", 1 << 10}}
	decimalUnits = []unit{{"E", 1e18}, {"P", 1e15}, {"T", 1e12}, {"G", 1e9}, {"M", 1e6}, {"k", 1e3}}
)

// in rounds up, so that an amount just above a quota never reads as equal to it.
func (a Amount) in(u unit) string {
	hundredths := math.Ceil(float64(a%u.size) * 100 / float64(u.size))
	return strconv.FormatFloat((float64(a/u.size)*100+hundredths)/100, 'f', -1, 64) + u.suffix
}
