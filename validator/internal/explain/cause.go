package explain

import "slices"

// Cause is a rule that explains a message. With Details, the message certainly has this cause, whatever others it has.
type Cause struct {
	Rule    string
	Details []string
}

// Causes returns what explains a message, likeliest first. The message may be only the telling words of one.
func (m Matcher) Causes(message string) []Cause { return causes(message, m.Match(message)) }

// CausesOfWhole is Causes for text that may as well be no message at all, such as any line of a log.
func (m Matcher) CausesOfWhole(message string) []Cause {
	return causes(message, m.rank(essence(message), pattern.within))
}

func causes(message string, rules []string) []Cause {
	if len(rules) == 0 {
		return nil
	}
	all := make([]Cause, len(rules))
	for i, id := range rules {
		all[i].Rule = id
	}
	// A full list may have had no room for a rule.
	for _, d := range detailsOf(message, func(rule string) bool { return len(rules) == mostMatches || slices.Contains(rules, rule) }) {
		at := slices.IndexFunc(all, func(c Cause) bool { return c.Rule == d.rule })
		if at < 0 {
			at, all = len(all), append(all, Cause{Rule: d.rule})
		}
		if !slices.Contains(all[at].Details, d.sentence) {
			all[at].Details = append(all[at].Details, d.sentence)
		}
	}
	slices.SortStableFunc(all, func(a, b Cause) int { return min(len(b.Details), 1) - min(len(a.Details), 1) })
	return all
}
