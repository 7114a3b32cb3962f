package recording

import (
	"fmt"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/generate"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// casesPerSeed keeps the draws of two seeds apart.
const casesPerSeed = 1_000_000

const busy = "busy"

type generator struct {
	name string
	// recorded is how many cases are recorded. They are those of seed 0.
	recorded int
	// share is how many times the size of a draw it gets.
	share   int
	through report.Stage
	request func(seed int) validator.Request
}

func generators() []generator {
	all := []generator{
		{"mutations", 6000, 10, report.Children, generate.Mutation},
		{"queues", 550, 3, report.Start, generate.Queue},
		{"policies", 150, 3, report.Start, generate.Policy},
		{"starts", 100, 3, report.Start, generate.Start},
		{busy, 100, 3, report.Apply, generate.Busy},
	}
	for _, kind := range generate.Kinds {
		ofKind := func(seed int) validator.Request { return generate.OfKind(kind, seed) }
		all = append(all, generator{"kind-" + strings.ToLower(kind), 25, 1, report.Start, ofKind})
	}
	return all
}

// Draw returns generated suites that no recording holds, for a seed above 0. Their answers belong in the folder.
// Each kind gets size cases, and the other suites a multiple.
func Draw(seed, size int, folder string) []Suite {
	var suites []Suite
	for _, g := range generators() {
		suites = append(suites, g.suite(seed, min(g.share*size, casesPerSeed), folder))
	}
	return suites
}

func (g generator) suite(seed, count int, folder string) Suite {
	suite := Suite{Name: g.name, Path: pathIn(folder, g.name), Generated: true}
	for i := range count {
		suite.CaseNames = append(suite.CaseNames, fmt.Sprintf("%04d", i))
	}
	suite.Case = func(i int) Case {
		return Case{Name: suite.CaseNames[i], Request: g.request(seed*casesPerSeed + i), Through: g.through, Busy: g.name == busy}
	}
	return suite
}
