package now

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/topology"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// survey lists the room for a unit's Pods in the domains of one level.
func (a *asker) survey(u *scheduler.Unit, level int) []topology.Domain {
	d := a.decision
	var placed topology.Usage
	if d.Admitted() {
		placed = d.Domains[d.Snapshot.DomainsKey(u.Flavor)]
	}
	return d.Snapshot.Nodes.Of(u.Flavor).Survey(level, u.Request, d.Snapshot.Occupancy(u.Flavor), placed)
}

func (a *asker) topologyRoom(u *scheduler.Unit) report.TopologyRoom {
	level, levels := u.Request.Level, u.Flavor.Levels()
	if u.Request.Mode == topology.Unconstrained {
		// Without a level of its own, it is shown by its slices' or, as single Nodes are many, by the one above those.
		if level = max(len(levels)-2, 0); len(u.Request.Slices) > 0 {
			level = u.Request.Slices[0].Level
		}
	}
	domains := a.survey(u, level)
	rank := func(d topology.Domain) int64 {
		if d.Chosen {
			return math.MaxInt64
		}
		return d.Free
	}
	slices.SortStableFunc(domains, func(x, y topology.Domain) int {
		return cmp.Compare(rank(y), rank(x))
	})
	room := report.TopologyRoom{
		PodSet: u.Workers.Name, Flavor: u.Flavor.Name, Topology: string(*u.Flavor.Spec.TopologyName), Level: levels[level],
		Pods: u.Request.Count, Required: u.Request.Mode == topology.Required, Omitted: max(len(domains)-mostDomains, 0),
	}
	domains = domains[:min(len(domains), mostDomains)]
	slices.SortFunc(domains, func(x, y topology.Domain) int { return slices.Compare(x.Labels, y.Labels) })
	for _, d := range domains {
		room.Domains = append(room.Domains, report.DomainRoom{
			Name: d.Labels[level], Within: strings.Join(d.Labels[:level], "/"), Capacity: d.Capacity, Free: d.Free, Chosen: d.Chosen,
		})
	}
	return room
}
