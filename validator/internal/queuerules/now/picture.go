package now

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/usage"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// What a picture holds at most.
const (
	mostBars     = 16
	mostHoldings = 8
	mostMembers  = 40
	mostDomains  = 64
)

func (a *asker) picture() *report.Picture {
	d := a.decision
	picture := &report.Picture{ClusterQueue: a.Route.Queue.Name, Quotas: []report.QuotaBar{}}
	demands, given := quota.Quantities{}, d.Quota()
	var keys []quota.Key
	for _, c := range d.Choices {
		for _, t := range c.Trials {
			for _, name := range c.Demand.Names() {
				if key := t.Key(name); t.Mismatch == nil && c.Demand[name] > 0 {
					if demands[key] == 0 {
						keys = append(keys, key)
					}
					demands[key] = max(demands[key], c.Demand[name].Plus(t.Earlier[name]))
				}
			}
		}
	}
	// What is missing matters most, and then what is borrowed.
	weight := func(key quota.Key) int {
		switch b := a.balance(key); {
		case d.Admitted() && given[key] == 0:
			return 0
		case demands[key] > b.free:
			return 3
		case demands[key] > b.unused:
			return 2
		}
		return 1
	}
	ranked := slices.SortedStableFunc(slices.Values(keys), func(x, y quota.Key) int { return weight(y) - weight(x) })
	for _, key := range keys {
		if slices.Index(ranked, key) >= mostBars {
			continue
		}
		if chosen := d.Admitted() && given[key] > 0; chosen {
			picture.Quotas = append(picture.Quotas, a.bar(key, given[key], true))
		} else {
			picture.Quotas = append(picture.Quotas, a.bar(key, demands[key], false))
		}
	}
	if len(ranked) > 0 && len(d.Snapshot.Queue.Path) > 1 {
		picture.Cohorts = a.cohortTree(ranked[0])
	}
	for _, u := range d.Placed {
		picture.Topologies = append(picture.Topologies, a.topologyRoom(u))
	}
	return picture
}

func (a *asker) bar(key quota.Key, demand quota.Amount, chosen bool) report.QuotaBar {
	b := a.balance(key)
	show := func(amount quota.Amount) report.Amount { return a.Route.Amount(key, amount) }
	return report.QuotaBar{
		Flavor: key.Flavor, Resource: string(key.Resource), Nominal: show(b.nominal), Held: show(b.held), Borrowed: show(b.borrowed), Lent: show(b.lent),
		Free: show(b.free), Unused: show(b.unused), Borrowable: show(b.borrowable),
		Holders: a.holdings(a.holdersOf(key), key), Borrowers: a.holdings(a.borrowersOf(key), key),
		Demand: show(demand), Missing: show(demand.Minus(b.free)), Chosen: chosen,
	}
}

// holdings lists the victims among some holders, then the largest, and sums up the rest.
func (a *asker) holdings(holders []*usage.Holder, key quota.Key) []report.Holding {
	leaving := map[*usage.Holder]bool{}
	for _, v := range a.decision.Victims {
		leaving[v.Holder] = a.State == report.Preempts
	}
	holdings := []report.Holding{}
	var unnamed, rest quota.Amount
	others := 0
	for _, victims := range []bool{true, false} {
		for _, h := range holders {
			switch {
			case leaving[h] != victims:
			case h.Name == "":
				unnamed = unnamed.Plus(h.Quota[key])
			case len(holdings) < mostHoldings:
				holdings = append(holdings, report.Holding{Workload: new(a.ref(h.Identity, h.ClusterQueue)), Amount: a.Route.Amount(key, h.Quota[key]), Victim: victims})
			default:
				rest, others = rest.Plus(h.Quota[key]), others+1
			}
		}
	}
	if others > 0 {
		holdings = append(holdings, report.Holding{Others: others, Amount: a.Route.Amount(key, rest)})
	}
	if unnamed > 0 {
		holdings = append(holdings, report.Holding{Amount: a.Route.Amount(key, unnamed)})
	}
	return holdings
}
