package quota

import (
	"math/rand/v2"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

var gpus = Key{"standard", "nvidia.com/gpu"}

// node is a queue or cohort in a model that hands out quota one unit at a time.
type node struct {
	Terms
	parent   *node
	children []*node
}

func randomTerms(r *rand.Rand) Terms {
	limit := func() Amount {
		if r.IntN(2) == 0 {
			return Unlimited
		}
		return Amount(r.IntN(6))
	}
	return Terms{Amount(r.IntN(10)), limit(), limit()}
}

// randomTree returns the nodes, parents first. The last has no children, and is the ClusterQueue.
func randomTree(r *rand.Rand) []*node {
	nodes := []*node{{Terms: randomTerms(r)}}
	for range r.IntN(8) {
		nodes = append(nodes, nodes[r.IntN(len(nodes))].add(randomTerms(r)))
	}
	return nodes
}

func (n *node) add(terms Terms) *node {
	child := &node{Terms: terms, parent: n}
	n.children = append(n.children, child)
	return child
}

func (n *node) member() *Member {
	quantity := func(a Amount) *resource.Quantity {
		if a == Unlimited {
			return nil
		}
		return resource.NewQuantity(int64(a), resource.DecimalSI)
	}
	m := NewCohort("", &kueueapi.CohortSpec{ResourceGroups: []kueueapi.ResourceGroup{{Flavors: []kueueapi.FlavorQuotas{{
		Name: "standard", Resources: []kueueapi.ResourceQuota{{
			Name: gpus.Resource, NominalQuota: *quantity(n.Nominal), BorrowingLimit: quantity(n.BorrowingLimit), LendingLimit: quantity(n.LendingLimit),
		}},
	}}}}})
	for _, child := range n.children {
		m.Adopt(child.member())
	}
	return m
}

func (n *node) path() Path {
	var path Path
	for ; n != nil; n = n.parent {
		path = append(path, n.member())
	}
	return path
}

// ledger records the units taken from each node, and those that crossed its borders.
type ledger map[*node]*Terms

// take finds one unit for n, nearest first, without going back the way that it came. It returns how many levels it climbed.
func (l ledger) take(n, from *node) (climbed int, ok bool) {
	spent := l.of(n)
	if spent.Nominal < n.Nominal {
		spent.Nominal++
		return 0, true
	}
	for _, child := range n.children {
		if lent := l.of(child); child != from && lent.LendingLimit < child.LendingLimit {
			if _, ok := l.take(child, n); ok {
				lent.LendingLimit++
				return 0, true
			}
		}
	}
	if n.parent == nil || n.parent == from || spent.BorrowingLimit == n.BorrowingLimit {
		return 0, false
	}
	spent.BorrowingLimit++
	climbed, ok = l.take(n.parent, n)
	return climbed + 1, ok
}

func (l ledger) of(n *node) *Terms {
	if l[n] == nil {
		l[n] = &Terms{}
	}
	return l[n]
}

func TestPathAgreesWithTakingUnitByUnit(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 19))
	for round := range 3000 {
		nodes := randomTree(r)
		queue, spent := nodes[len(nodes)-1], ledger{}
		path := queue.path()
		var taken Amount
		for {
			climbed, ok := spent.take(queue, nil)
			if !ok {
				break
			}
			taken++
			if reach := (*Usage)(nil).Covering(path, Quantities{gpus: taken}); reach != climbed {
				t.Fatalf("round %d: unit %d reaches %d cohorts up, want %d", round, taken, reach, climbed)
			}
		}
		if capacity := path.Capacity(gpus); capacity != taken {
			t.Fatalf("round %d: capacity is %d, want %d", round, capacity, taken)
		}
	}
}

func TestMoreMembersRaiseCapacityUpToTheCeiling(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 17))
	for round := range 3000 {
		nodes := randomTree(r)
		if len(nodes) == 1 {
			continue
		}
		queue := nodes[len(nodes)-1]
		before, ceiling := queue.path().Capacity(gpus), queue.path().Ceiling(gpus)
		nodes[r.IntN(len(nodes)-1)].add(randomTerms(r))
		if after := queue.path().Capacity(gpus); before < queue.Nominal || after < before || after > ceiling {
			t.Fatalf("round %d: nominal %d, capacity %d and then %d, ceiling %d", round, queue.Nominal, before, after, ceiling)
		}
	}
}

func TestUsageTakesFromWhatIsAvailableAndGivesItBack(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 3))
	for round := range 3000 {
		nodes := randomTree(r)
		path, empty := nodes[len(nodes)-1].path(), (*Usage)(nil).Fork()
		capacity := path.Capacity(gpus)
		taken, used := Quantities{gpus: Amount(r.Int64N(int64(capacity) + 1))}, empty.Fork()
		used.Add(path, taken)
		if left, untouched := used.Available(path, gpus), empty.Available(path, gpus); left != capacity-taken[gpus] || untouched != capacity {
			t.Fatalf("round %d: %d of %d taken leaves %d, and %d before the fork", round, taken[gpus], capacity, left, untouched)
		}
		used.Remove(path, taken)
		for _, m := range path {
			if left := used.Of(m, gpus); left != 0 {
				t.Fatalf("round %d: %d is still used", round, left)
			}
		}
	}
}

func TestAmounts(t *testing.T) {
	for _, c := range []struct {
		name           corev1.ResourceName
		quantity, want string
		times          int64
	}{
		{"cpu", "500m", "2", 4},
		{"cpu", "4001m", "16004m", 4},
		{"cpu", "0.0001", "3m", 3},
		{"cpu", "2000", "2000", 1},
		{"cpu", "-1", "0", 1},
		{"memory", "512Mi", "2Gi", 4},
		{"memory", "4G", "16G", 4},
		{"memory", "1500m", "4", 2},
		{"nvidia.com/gpu", "8", "1024", 128},
		{"memory", "7Ei", "8Ei", 2},
		{"cpu", "1e30", "9223372036854775807m", 1},
	} {
		if got := AmountOf(c.name, resource.MustParse(c.quantity)).Times(c.times).Format(c.name); got != c.want {
			t.Errorf("%d x %s %s is %s, want %s", c.times, c.quantity, c.name, got, c.want)
		}
	}
	if sum := Unlimited.Minus(1).Plus(5); sum != Unlimited {
		t.Errorf("a sum past the largest amount is %d", sum)
	}
}
