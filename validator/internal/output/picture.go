package output

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const (
	barsDrawn    = 4
	domainsDrawn = 16
)

// picture adds the quotas, racks and cohorts around one workload.
func (s *screen) picture(p *report.Picture) {
	if len(p.Quotas) > 0 {
		s.linef("")
		s.linef("  ClusterQueue %s  %s", p.ClusterQueue, s.style("("+barLegend+")", color.Faint))
	}
	for _, bar := range byInterest(p.Quotas)[:min(len(p.Quotas), barsDrawn)] {
		s.quota(bar)
	}
	if left := len(p.Quotas) - barsDrawn; left > 0 {
		s.linef("    and %s, which --output json lists", phrase.Count(left, "more quota"))
	}
	for _, room := range p.Topologies {
		s.domains(room)
	}
	if p.Cohorts != nil {
		s.cohorts(p.Cohorts)
	}
}

// byInterest puts first where the workload goes, then what it lacks, then what it would leave least of.
func byInterest(bars []report.QuotaBar) []report.QuotaBar {
	interest := func(bar report.QuotaBar) float64 {
		pressure := bar.Demand.Value / cmp.Or(bar.Demand.Value+bar.Free.Value, 1)
		if bar.Chosen {
			return pressure + 2
		}
		return pressure
	}
	return slices.SortedStableFunc(slices.Values(bars), func(a, b report.QuotaBar) int { return cmp.Compare(interest(b), interest(a)) })
}

func (s *screen) quota(bar report.QuotaBar) {
	outcome, tint := "", color.Reset
	switch {
	case bar.Missing.Value > 0 && bar.Chosen:
		outcome, tint = ": "+bar.Missing.Text+" by preempting", color.FgYellow
	case bar.Missing.Value > 0:
		outcome, tint = ": "+bar.Missing.Text+" short", color.FgRed
	case bar.Chosen:
		outcome, tint = ": goes here", color.FgGreen
	}
	s.linef("    %s in flavor %s: needs %s, %s free%s", bar.Resource, bar.Flavor, bar.Demand.Text, bar.Free.Text, s.style(outcome, tint))
	quota, demand := drawBar(bar)
	s.linef("      [%s]", quota)
	s.linef("       %s", s.style(demand, tint))
	s.linef("      %s", strings.Join(quotaFigures(bar), "; "))
}

func quotaFigures(bar report.QuotaBar) []string {
	figures := []string{"quota " + bar.Nominal.Text}
	add := func(amount report.Amount, words string) {
		if amount.Value > 0 {
			figures = append(figures, amount.Text+" "+words)
		}
	}
	add(bar.Held, "held by "+holdings(bar.Holders))
	add(bar.Borrowed, "of that borrowed")
	add(bar.Lent, "lent")
	if len(bar.Borrowers) > 0 {
		figures = append(figures, "queues that borrow run "+holdings(bar.Borrowers))
	}
	add(bar.Unused, "unused")
	add(bar.Borrowable, "to borrow")
	return figures
}

func holdings(all []report.Holding) string {
	var parts []string
	for _, h := range all {
		name, fate := "Workloads not in the input", ""
		if h.Workload != nil {
			name = cmp.Or(h.Workload.Owner, h.Workload.Name)
		} else if h.Others > 0 {
			name = phrase.Count(h.Others, "other Workload")
		}
		if h.Victim {
			fate = ", preempted"
		}
		parts = append(parts, fmt.Sprintf("%s (%s%s)", name, h.Amount.Text, fate))
	}
	return strings.Join(parts, ", ")
}

func (s *screen) domains(room report.TopologyRoom) {
	scope := "any"
	if room.Required {
		scope = "one"
	}
	s.linef("")
	s.linef("  Topology %s: %s needs room for %s in %s %s of flavor %s", room.Topology, room.PodSet, phrase.Count(room.Pods, "Pod"), scope, room.Level,
		room.Flavor)
	rank := func(d report.DomainRoom) int {
		if d.Chosen {
			return 0
		}
		return 1
	}
	domains := slices.SortedStableFunc(slices.Values(room.Domains), func(a, b report.DomainRoom) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(b.Free, a.Free))
	})
	rows := [][]string{{"DOMAIN", "USED", "FREE", ""}}
	for _, d := range domains[:min(len(domains), domainsDrawn)] {
		outcome := ""
		if d.Chosen {
			outcome = "goes here"
		} else if room.Required && d.Free < room.Pods {
			outcome = "too few"
		}
		name := strings.TrimPrefix(d.Within+"/"+d.Name, "/")
		rows = append(rows, []string{name, drawMeter(float64(d.Capacity-d.Free), float64(d.Capacity)), fmt.Sprintf("%d of %d", d.Free, d.Capacity), outcome})
	}
	s.table("    ", rows)
	if left := room.Omitted + len(domains) - (len(rows) - 1); left > 0 {
		s.linef("    and %d more, with no more room than these", left)
	}
}

func (s *screen) cohorts(tree *report.CohortTree) {
	s.linef("")
	s.linef("  Cohort: use of %s in flavor %s", tree.Resource, tree.Flavor)
	rows := [][]string{{"MEMBER", "USED", "", ""}}
	for _, m := range tree.Members {
		var notes []string
		if m.Own && m.Kind != "Cohort" {
			notes = append(notes, "its queue")
		}
		if m.Borrowed.Value > 0 {
			notes = append(notes, "borrows "+m.Borrowed.Text)
		}
		if m.Omitted > 0 {
			notes = append(notes, phrase.Count(m.Omitted, "member")+" not shown")
		}
		name := strings.Repeat("  ", m.Depth) + m.Kind + " " + m.Name
		rows = append(rows, []string{name, drawMeter(m.Used.Value, m.Quota.Value), m.Used.Text + " of " + m.Quota.Text, strings.Join(notes, ", ")})
	}
	s.table("    ", rows)
}
