package trainjob

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/handover"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/start"
)

// checkNoEmptyValues finds what Kueue's Go type leaves out of the update that starts a job, in the parts that cannot change.
func checkNoEmptyValues(p *rule.Pass, h *handover.Handover) {
	for _, part := range []rule.Path{trainerPath, initializerPath} {
		value, _ := part.Get(p.Value)
		part.Walk(value, func(path rule.Path, value any) bool {
			if isLeftOut(path, value) {
				start.Stuckf(p, h, path, "Kueue cannot start a TrainJob whose %s is empty. Its update leaves that out, and %s cannot change: "+
					"the TrainJob holds its quota and stays suspended. Remove the field.", path.Last(), part).
					AtKey().DependsOn(path).FixOnCreate(false, "Remove "+path.Last(), manifest.Remove(path))
			}
			return true
		})
	}
}

// isLeftOut is false for most empty mappings and texts, as the Go type has pointers for those.
func isLeftOut(path rule.Path, value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0 && (path.Last() == "requests" || path.Last() == "limits")
	}
	return value == "" && path.Last() == "value"
}
