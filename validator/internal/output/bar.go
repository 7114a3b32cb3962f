package output

import (
	"math"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const (
	barColumns   = 48
	meterColumns = 10
	barLegend    = "# held, x preempted, ~ lent, . unused, + to borrow; ^ this job, ! not free"
)

// stretch is an amount, and the character that stands for it.
type stretch struct {
	mark   string
	amount float64
}

// drawBar returns two rows on one scale: what becomes of a quota, and where the workload would go.
func drawBar(bar report.QuotaBar) (quota, demand string) {
	own, reclaimed := preempted(bar.Holders), min(bar.Lent.Value, preempted(bar.Borrowers))
	// What preemption frees lies next to what is free already, so that the demand spans both.
	upper := []stretch{
		{"#", bar.Held.Value - own}, {"~", bar.Lent.Value - reclaimed}, {"x", own + reclaimed}, {".", bar.Unused.Value},
		// A large cohort would shrink the rest to nothing.
		{"+", min(bar.Borrowable.Value, max(bar.Demand.Value, bar.Nominal.Value))},
	}
	freed := min(bar.Missing.Value, own+reclaimed)
	lower := []stretch{
		{" ", bar.Held.Value + bar.Lent.Value - freed}, {"!", freed}, {"^", bar.Demand.Value - bar.Missing.Value}, {"!", bar.Missing.Value - freed},
	}
	scale := max(total(upper), total(lower))
	return draw(upper, scale, barColumns), draw(lower, scale, barColumns)
}

func drawMeter(used, whole float64) string {
	stretches := []stretch{{"#", min(used, whole)}, {"+", used - whole}, {".", whole - used}}
	return "[" + draw(stretches, max(used, whole), meterColumns) + "]"
}

func preempted(holdings []report.Holding) (sum float64) {
	for _, h := range holdings {
		if h.Victim {
			sum += h.Amount.Value
		}
	}
	return sum
}

func total(stretches []stretch) (sum float64) {
	for _, s := range stretches {
		sum += s.amount
	}
	return sum
}

// draw gives each stretch its share of the columns, and at least one.
func draw(stretches []stretch, scale float64, columns int) string {
	var row strings.Builder
	end := 0.0
	for _, s := range stretches {
		if s.amount > 0 {
			end += s.amount
			row.WriteString(strings.Repeat(s.mark, max(1, int(math.Round(end/scale*float64(columns)))-row.Len())))
		}
	}
	return row.String()
}
