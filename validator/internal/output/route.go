package output

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// route adds a workload's way through Kueue, with its demand against each flavor's quota.
func (s *screen) route(route report.Route, workload report.Object) {
	// Where the input holds none of the queue objects, the not-checked list says all that there is to say.
	if !slices.ContainsFunc(route.Hops, func(hop report.Hop) bool { return hop.At != nil }) {
		return
	}
	var way strings.Builder
	for _, hop := range route.Hops {
		way.WriteString(" -> " + hop.Kind + " " + hop.Name)
		if hop.Problem != "" {
			way.WriteString(" (" + hop.Problem + ")")
		}
	}
	copies := ""
	if route.Copies != nil {
		copies = fmt.Sprintf(" (one %s of %d)", route.Copies.Noun, route.Copies.Count)
	}
	s.linef("%s%s%s", s.style(objectName(workload), color.Bold), copies, way.String())
	rows := [][]string{{"POD SET", "PODS", "FLAVOR", "RESOURCE", "DEMAND", "NOMINAL", "BORROWABLE", "RESULT"}}
	for _, podSet := range route.PodSets {
		for _, flavor := range podSet.Flavors {
			rows = append(rows, flavorRows(podSet, flavor, route.Outcome != report.Failed)...)
		}
		if podSet.Problem != "" || len(podSet.Flavors) == 0 {
			rows = append(rows, []string{podSet.Name, podCount(podSet), "-", "-", "-", "-", "-", cmp.Or(podSet.Problem, "no flavor")})
		}
	}
	if len(rows) > 1 {
		s.table("  ", rows)
	}
	s.linef("")
}

func podCount(podSet report.PodSetRoute) string {
	if podSet.Wanted > podSet.Pods {
		return fmt.Sprintf("%d of %d", podSet.Pods, podSet.Wanted)
	}
	return fmt.Sprint(podSet.Pods)
}

func flavorRows(podSet report.PodSetRoute, flavor report.FlavorFit, admissible bool) [][]string {
	lead := []string{podSet.Name, podCount(podSet), flavor.Name}
	result := cmp.Or(flavor.Problem, "fits")
	if flavor.Assigned && admissible {
		result = "assigned"
	}
	if len(flavor.Resources) == 0 {
		return [][]string{slices.Concat(lead, []string{"-", "-", "-", "-", result})}
	}
	short := slices.ContainsFunc(flavor.Resources, func(r report.ResourceFit) bool { return !r.Fits })
	var rows [][]string
	for _, r := range flavor.Resources {
		demand, own := r.Demand.Text, result
		if r.Earlier.Value > 0 {
			demand += " (+" + r.Earlier.Text + " earlier)"
		}
		switch {
		case !r.Fits:
			own = cmp.Or(flavor.Problem, "over quota")
		case short:
			own = "fits"
		}
		rows = append(rows, slices.Concat(lead, []string{r.Name, demand, r.Nominal.Text, cmp.Or(r.Borrowable.Text, "0"), own}))
	}
	return rows
}
