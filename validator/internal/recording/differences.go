package recording

import (
	"fmt"
	"os"
	"path/filepath"

	"sigs.k8s.io/yaml"
)

// What stands for a difference that is not one of verdicts.
const (
	// OtherPodSets marks equal verdicts with other flavors or counts.
	OtherPodSets = "other-pod-sets"
	// OtherNow marks another state or other victims in a busy cluster.
	OtherNow = "other-now"
	// NotRecorded marks a case that needs a recording and has none.
	NotRecorded = "not-recorded"
)

// Excuse says why one case differs from its recording on purpose.
type Excuse struct {
	// Difference is the engine's verdict, OtherPodSets, OtherNow or NotRecorded. The excuse holds for no other.
	Difference string
	Reason     string
}

// Excuses reads the deliberate differences, by SUITE/CASE, given the root of the repository.
// The file is not named .yaml, which would make it a fixture.
func Excuses(root string) (map[string]Excuse, error) {
	path := filepath.Join(folder(root), "differences.yml")
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var groups []struct {
		Reason string            `json:"reason"`
		Cases  map[string]string `json:"cases"`
	}
	if err := yaml.UnmarshalStrict(text, &groups); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	excuses := map[string]Excuse{}
	for i, group := range groups {
		if group.Reason == "" || len(group.Cases) == 0 {
			return nil, fmt.Errorf("%s: entry %d needs a reason and at least one case", path, i+1)
		}
		for name, difference := range group.Cases {
			if _, listed := excuses[name]; listed {
				return nil, fmt.Errorf("%s: %s is listed twice", path, name)
			}
			excuses[name] = Excuse{difference, group.Reason}
		}
	}
	return excuses, nil
}
