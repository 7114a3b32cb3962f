// Package generate makes seeded manifests on which to compare the engine with a real cluster.
// A seed gives the same manifest everywhere, so recordings hold only the answers.
package generate

import (
	"math/rand/v2"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

type object = map[string]any

type random struct{ *rand.Rand }

func newRandom(seed int) random { return random{rand.New(rand.NewPCG(uint64(seed), 1))} }

func (r random) percent(chance int) bool { return r.IntN(100) < chance }

func (r random) between(least, most int) int { return least + r.IntN(most-least+1) }

func pick[T any](r random, choices ...T) T { return choices[r.IntN(len(choices))] }

func file(name string, objects ...object) []validator.File {
	documents := make([]string, len(objects))
	for i, o := range objects {
		documents[i] = string(must(yaml.Marshal(o)))
	}
	return []validator.File{{Name: name, Text: strings.Join(documents, "---\n")}}
}

// must is for this package's own data, which the replay in package recording reads.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
