package browser_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/browser"
)

const flavor = "apiVersion: kueue.x-k8s.io/v1beta2\nkind: ResourceFlavor\nmetadata: {name: a}\n"

func TestFolderNeeds(t *testing.T) {
	for path, want := range map[string]bool{"": true, "jobs/": true, "a.yaml": true, ".gitignore": true, ".git/": false, "a/node_modules/": false, "a.go": false} {
		if got := browser.FolderNeeds([]string{path})[0]; got != want {
			t.Errorf("%q: got %v", path, got)
		}
	}
}

func TestSortFolderHasSettingsOnlyFromAFile(t *testing.T) {
	files := []validator.File{{Name: "r/a.yaml", Text: flavor}, {Name: "r/ci.yaml", Text: "on: push"}}
	folder := browser.SortFolder(files)
	if !slices.Equal(folder.Manifests, []string{"r/a.yaml"}) || len(folder.Skipped) != 1 || folder.Skipped[0].File != "r/ci.yaml" || folder.Settings != nil {
		t.Errorf("got %+v", folder)
	}
	folder = browser.SortFolder(append(files, validator.File{Name: "r/.jobsetcheck.yaml", Text: "namespace: team"}))
	if settings, err := json.Marshal(folder.Settings); err != nil || string(settings) != `{"namespace":"team"}` {
		t.Errorf("got %s, %v", settings, err)
	}
}
