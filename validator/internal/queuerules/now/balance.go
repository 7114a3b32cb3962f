package now

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/usage"
)

// balance is where one quota of the workload's ClusterQueue stands.
type balance struct {
	nominal, held, borrowed, lent quota.Amount
	// free is unused and borrowable together.
	free, unused, borrowable quota.Amount
}

func (a *asker) balance(key quota.Key) balance {
	used, path := a.decision.Used, a.decision.Snapshot.Queue.Path
	b := balance{nominal: path[0].Quota(key), held: used.Of(path[0], key), free: used.Available(path, key)}
	b.borrowed, b.unused = b.held.Minus(b.nominal), min(b.free, b.nominal.Minus(b.held))
	b.lent, b.borrowable = b.nominal.Minus(b.held).Minus(b.unused), b.free-b.unused
	return b
}

// holdersOf lists those of the workload's own ClusterQueue, the largest first.
func (a *asker) holdersOf(key quota.Key) []*usage.Holder {
	return usage.Largest(slices.Concat(a.usage.Holders(a.Route.Queue.Name), a.decision.Served), key)
}

// borrowersOf lists the holders in the other ClusterQueues that borrow, the largest first.
func (a *asker) borrowersOf(key quota.Key) []*usage.Holder {
	path := a.decision.Snapshot.Queue.Path
	all := a.usage.Borrowers(path.Root(), key)
	if a.usage.Quota(path.Root()).Borrowed(path[0], key) == 0 {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(h *usage.Holder) bool { return h.ClusterQueue == path[0].Name })
}
