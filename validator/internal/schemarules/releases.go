package schemarules

import (
	"fmt"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
)

// releaseWhere finds the supported release nearest to the cluster's whose schema at path would accept what this one refuses.
func releaseWhere(p *rule.Pass, path rule.Path, accepts func(*schema.Node) bool) (release.Release, bool) {
	if p.Schema == nil {
		return release.Release{}, false
	}
	project, ok := release.OwnerOf(p.Schema.Group)
	current := p.Input.Cluster.Of(project)
	if !ok || !current.Installed() {
		return release.Release{}, false
	}
	var found release.Release
	for _, r := range project.Releases() {
		if t := schema.OfRelease(r).Find(p.APIVersion, p.Schema.Kind); r != current && t != nil && accepts(t.At(path)) {
			if found = r; r.Minor > current.Minor {
				break
			}
		}
	}
	return found, found.Installed()
}

func whichRelease(p *rule.Pass, other release.Release) string {
	current := p.Input.Cluster.Of(other.Project)
	if other.Minor > current.Minor {
		return fmt.Sprintf("It is new in a later release: %s has it, and this check is for %s. Remove it, or upgrade.", other, current.Version())
	}
	return fmt.Sprintf("%s had it, but %s does not. Remove it.", other, current.Version())
}
