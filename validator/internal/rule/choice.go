package rule

import (
	"maps"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
)

// MostChoices limits how many combinations of variants are tried for one object.
const MostChoices = 16

// Variants are the differing values that the input gives for one thing, of which any may be the one in the cluster.
type Variants[T any] struct {
	// Name is what a message calls the thing: `Namespace "ml"`.
	Name string
	// Distinct holds them, up to one more than are ever tried.
	Distinct []T
	byFile   map[*manifest.Source][]T
}

// Add records a value that stands in a file, unless it is like one that is known.
func (v *Variants[T]) Add(file *manifest.Source, value T, like func(other T) bool) {
	with := func(known []T) []T {
		if len(known) > MostChoices || slices.ContainsFunc(known, like) {
			return known
		}
		return append(known, value)
	}
	if v.byFile == nil {
		v.byFile = map[*manifest.Source][]T{}
	}
	v.Distinct, v.byFile[file] = with(v.Distinct), with(v.byFile[file])
}

// Possible returns, in no fixed order, every value that Pick may return for some object.
func (v *Variants[T]) Possible() []T { return slices.Concat(slices.Collect(maps.Values(v.byFile))...) }

// Pick returns one of the values in the file of the object being checked or, if that has none, one of all.
// The engine checks the object again for each other choice, and reports what holds for all of them.
func (v *Variants[T]) Pick(p *Pass) T {
	candidates := v.byFile[p.result.file]
	if len(candidates) == 0 {
		candidates = v.Distinct
	}
	if len(candidates) == 1 {
		return candidates[0]
	}
	p.result.chose = true
	return candidates[p.result.choices.take(v, v.Name, len(candidates))]
}

// Choices is one combination of variants. The zero value is the first.
type Choices struct {
	// made lists the choices in the order in which they came up.
	made []choice
}

type choice struct {
	among         any
	name          string
	chosen, count int
}

func (c *Choices) take(among any, name string, count int) int {
	if i := slices.IndexFunc(c.made, func(made choice) bool { return made.among == among }); i >= 0 {
		return c.made[i].chosen
	}
	// With this many, the combinations cannot all be tried, so there is no need to keep more.
	if len(c.made) <= MostChoices {
		c.made = append(c.made, choice{among: among, name: name, count: count})
	}
	return 0
}

// Next moves on to a combination that has not been tried, if one is left, and names the thing that changed.
func (c *Choices) Next() (changed string, found bool) {
	for ; len(c.made) > 0; c.made = c.made[:len(c.made)-1] {
		if last := &c.made[len(c.made)-1]; last.chosen+1 < last.count {
			last.chosen++
			return last.name, true
		}
	}
	return "", false
}
