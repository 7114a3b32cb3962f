package quota

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
)

// Share is a member's dominant resource share: the largest part that it borrows of any resource that its parent can lend.
type Share struct {
	ratio, weight float64
	// Borrowing is set if the member uses more than its own subtree's quota.
	Borrowing bool
}

// Share returns the share of a path's first member.
func (u *Usage) Share(p Path) Share {
	share := Share{weight: p[0].weight}
	if len(p) == 1 {
		return share
	}
	borrowed := map[corev1.ResourceName]Amount{}
	for key := range p[0].subtree {
		if amount := u.Borrowed(p[0], key); amount > 0 {
			borrowed[key.Resource], share.Borrowing = borrowed[key.Resource].Plus(amount), true
		}
	}
	for name, amount := range borrowed {
		var lendable Amount
		for key := range p.Root().subtree {
			if key.Resource == name {
				lendable = lendable.Plus(p[1:].Capacity(key))
			}
		}
		if lendable > 0 {
			share.ratio = max(share.ratio, float64(amount)*milli/float64(lendable))
		}
	}
	return share
}

// Compare orders shares, the smaller first. Whoever borrows with a weight of 0 comes after all others.
func (s Share) Compare(other Share) int {
	if s.weight == 0 && other.weight == 0 {
		return cmp.Compare(s.ratio, other.ratio)
	}
	return cmp.Compare(s.weighted(), other.weighted())
}

func (s Share) weighted() float64 {
	if s.ratio == 0 {
		return 0
	}
	return s.ratio / s.weight
}
