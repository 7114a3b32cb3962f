package schemarules

import (
	"maps"
	"slices"
	"strconv"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// mostItemsJoined bounds the search for a stray dash, which starts anew for each missing field.
const mostItemsJoined = 256

// reportStrayDash reports a list item, as written, that lacks a field because a dash has cut it off from the item that has it.
func reportStrayDash(p *rule.Pass, item, missing rule.Path) bool {
	list, last := item.Split()
	found, _ := list.Get(p.Root().Text.Value)
	items, _ := found.([]any)
	index, err := strconv.Atoi(last)
	if err != nil || index >= len(items) || len(items) > mostItemsJoined {
		return false
	}
	first, end, owners := pieces(items, index)
	needed := missing.Steps()[0]
	if owner, has := owners[needed]; !has || owner == index {
		return false
	}

	p = p.On(p.Root().AsWritten())
	f := p.Errorf(list.Index(first+1), `This dash starts a new item of %s, which leaves %s without %s. If it continues the item above, `+
		`replace the "-" with a space.`,
		list.Name(), item.Name(), phrase.Value(needed)).Replaces(aboutPieces(p.Stage, list, first, end))
	var changes []manifest.Change
	for _, key := range slices.Sorted(maps.Keys(owners)) {
		for i := first; i < end; i++ {
			if i != owners[key] {
				p.MarkUnreadable(list.Index(i).Child(key))
			}
		}
		if owners[key] != first {
			changes = append(changes, manifest.Move(list.Index(owners[key]).Child(key), list.Index(first).Child(key)))
		}
	}
	for i := first + 1; i < end; i++ {
		changes = append(changes, manifest.Remove(list.Index(i)))
	}
	f.Fix("Join it to the item above", changes...)
	return true
}

// pieces returns the run of items around one that would make a single map, as they share no key, and the item that has each key.
func pieces(items []any, index int) (first, end int, owners map[string]int) {
	for ; end < len(items); end++ {
		fields, _ := items[end].(map[string]any)
		continues := len(owners) > 0 && len(fields) > 0
		for key := range fields {
			_, repeated := owners[key]
			continues = continues && !repeated
		}
		if !continues {
			if end > index {
				break
			}
			first, owners = end, map[string]int{}
		}
		for key := range fields {
			owners[key] = end
		}
	}
	return first, end, owners
}

// aboutPieces holds for the errors about what the pieces lack.
func aboutPieces(stage report.Stage, list rule.Path, first, end int) func(*rule.Finding) bool {
	return func(f *rule.Finding) bool {
		rest, within := f.Object.Written(f.Path).Below(list)
		if !within || rest == "" || f.Stage != stage || f.IsSymptom != nil {
			return false
		}
		steps := rest.Steps()
		index, _ := strconv.Atoi(steps[0])
		return index >= first && index < end && f.Severity == report.Error && (len(steps) == 1 || !f.Object.Wrote(f.Path))
	}
}
