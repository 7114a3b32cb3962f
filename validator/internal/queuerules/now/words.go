package now

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/usage"
)

// mostNamed is how many things a sentence names, and mostListed how many Workloads the report lists.
const (
	mostNamed  = 4
	mostListed = 20
)

// some lists the first few items, and counts the rest.
func some(items []string) string { return someOf(items[:min(len(items), mostNamed+1)], len(items)) }

// someOf is some, given only the first items of a longer list.
func someOf(first []string, all int) string {
	if all > mostNamed+1 {
		first = append(first[:mostNamed:mostNamed], fmt.Sprintf("%d others", all-mostNamed))
	}
	return phrase.And(first)
}

func (a *asker) labels(holders []*usage.Holder) string {
	var labels []string
	for _, h := range holders[:min(len(holders), mostNamed+1)] {
		labels = append(labels, a.label(h.Identity))
	}
	return someOf(labels, len(holders))
}

// shares names some holders, each with its part of a quota: `Job "run-1" (8) and Job "run-2" (4)`.
func (a *asker) shares(holders []*usage.Holder, key quota.Key) string {
	var labels []string
	for _, h := range holders[:min(len(holders), mostNamed+1)] {
		labels = append(labels, fmt.Sprintf("%s (%s)", a.label(h.Identity), a.Route.Format(key, h.Quota[key])))
	}
	return someOf(labels, len(holders))
}

// quantities spells out some quota: `8 cpu and 16Gi memory of flavor "standard"`.
func (a *asker) quantities(quantities quota.Quantities) string {
	var flavors, amounts []string
	keys := slices.DeleteFunc(quantities.Keys(), func(key quota.Key) bool { return quantities[key] == 0 })
	for i, key := range keys {
		amounts = append(amounts, a.Route.Format(key, quantities[key])+" "+phrase.Shorten(string(key.Resource)))
		if i == len(keys)-1 || keys[i+1].Flavor != key.Flavor {
			flavors, amounts = append(flavors, phrase.And(amounts)+" of flavor "+phrase.Value(key.Flavor)), nil
		}
	}
	return cmp.Or(strings.Join(flavors, ", and "), "no quota")
}

// waitsFor adds to the holders of what the workload waits for.
func (a *asker) waitsFor(holders []*usage.Holder) {
	for _, h := range holders {
		if len(a.Holders) == mostListed {
			return
		}
		if h.Name == "" {
			a.LacksWorkloads = true
		} else if ref := a.ref(h.Identity, h.ClusterQueue); !slices.Contains(a.Holders, ref) {
			a.Holders = append(a.Holders, ref)
			a.blockedBy(h.Identity, "holds what it waits for")
		}
	}
}

func (a *asker) blockedBy(id usage.Identity, how string) {
	if w := a.byName[name{"Workload", id.Namespace, id.Name}]; w != nil && len(a.Blockers) < mostNamed {
		a.Blockers = append(a.Blockers, rule.Related{Place: rule.Place{Object: w.Object, Path: rule.NamePath}, Message: a.label(id) + " " + how})
	}
}
