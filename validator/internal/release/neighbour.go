package release

import (
	"fmt"
	"slices"
	"strings"
)

// neighbourAdvice says which release to choose for one that is not supported, and what may differ. It is empty for what is no release.
func (p Project) neighbourAdvice(version string) string {
	asked := Release{Project: p}
	if _, err := fmt.Sscanf(strings.TrimPrefix(version, "v"), "%d.%d", &asked.Major, &asked.Minor); err != nil {
		return ""
	}
	// The next newer release knows every field of this one, so it gives the fewest false errors.
	releases := p.Releases()
	i := slices.IndexFunc(releases, func(r Release) bool { return r.Major > asked.Major || r.Major == asked.Major && r.Minor > asked.Minor })
	if i < 0 {
		return fmt.Sprintf(". Choose %s, the nearest. %s may have new fields, which are then taken for unknown unless you add its CRDs to the input, and new checks",
			releases[len(releases)-1].Version(), asked.Version())
	}
	advice := fmt.Sprintf(". Choose %s, the nearest. %s may lack some of its fields, checks and default gates", releases[i].Version(), asked.Version())
	for minor := asked.Minor; minor < releases[i].Minor; minor++ {
		if difference, known := p.Upstream().Differences[minor]; known {
			return advice + ". In particular, " + difference
		}
	}
	return advice
}
