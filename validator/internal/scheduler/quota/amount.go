// Package quota does the arithmetic of Kueue: amounts of resources, and what a tree of cohorts can give.
package quota

import (
	"maps"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Amount is a quantity as Kueue counts it: thousandths for cpu, whole units for the rest.
// It is never negative, and stops at Unlimited.
type Amount int64

// Unlimited is more than any request.
const Unlimited Amount = math.MaxInt64

const milli = 1000

// AmountOf rounds a quantity up to an Amount.
func AmountOf(name corev1.ResourceName, q resource.Quantity) Amount {
	scale := resource.Scale(0)
	if name == corev1.ResourceCPU {
		scale = resource.Milli
	}
	switch {
	case q.Sign() <= 0:
		return 0
	case q.AsApproximateFloat64() >= math.MaxInt64*math.Pow10(int(scale)):
		return Unlimited
	}
	return Amount(q.ScaledValue(scale))
}

// Plus adds.
func (a Amount) Plus(b Amount) Amount { return a + min(b, Unlimited-a) }

// Minus subtracts, down to zero.
func (a Amount) Minus(b Amount) Amount { return max(a-b, 0) }

// Times multiplies.
func (a Amount) Times(n int64) Amount {
	if n > 0 && a > Unlimited/Amount(n) {
		return Unlimited
	}
	return a * Amount(max(n, 0))
}

// Float is the amount in the resource's own unit.
func (a Amount) Float(name corev1.ResourceName) float64 {
	if name == corev1.ResourceCPU {
		return float64(a) / milli
	}
	return float64(a)
}

// Amounts holds an amount for each of some resources.
type Amounts map[corev1.ResourceName]Amount

// AmountsOf converts a list of quantities.
func AmountsOf(list corev1.ResourceList) Amounts {
	amounts := make(Amounts, len(list))
	for name, q := range list {
		amounts[name] = AmountOf(name, q)
	}
	return amounts
}

// Add adds n times each.
func (a Amounts) Add(each Amounts, n int64) {
	for name, amount := range each {
		a[name] = a[name].Plus(amount.Times(n))
	}
}

// Names returns the resources in order.
func (a Amounts) Names() []corev1.ResourceName { return slices.Sorted(maps.Keys(a)) }
