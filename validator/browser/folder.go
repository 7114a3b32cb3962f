// Package browser gives the page the command line's rules for a folder, and a report that is short enough to draw.
//
// Unstable: it exists for this project's WebAssembly module, and may change in any release.
package browser

import (
	"reflect"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/repository"
)

// Folder says what to do with the files of a folder.
type Folder struct {
	// Manifests names the files to check.
	Manifests []string  `json:"manifests"`
	Skipped   []Skipped `json:"skipped"`
	// Settings are those of the folder's .jobsetcheck.yaml, if it has any.
	Settings *Settings `json:"settings,omitempty"`
}

// Skipped is a file, or a folder of templates, that is not checked.
type Skipped struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// Settings is a request without files.
type Settings struct {
	validator.Request
	Files struct{} `json:"files,omitzero"`
}

// FolderNeeds says of each path within a folder whether SortFolder has a use for it. One that ends with a slash is a folder to enter or not.
func FolderNeeds(paths []string) []bool {
	needs := make([]bool, len(paths))
	for i, path := range paths {
		if path == "" || strings.HasSuffix(path, "/") {
			path += "any.yaml"
		}
		needs[i] = repository.Needs(path)
	}
	return needs
}

// SortFolder sorts files whose names are paths with slashes.
func SortFolder(files []validator.File) Folder {
	sorted := repository.Sort(files)
	folder := Folder{Manifests: []string{}, Skipped: []Skipped{}}
	for _, file := range sorted.Request.Files {
		folder.Manifests = append(folder.Manifests, file.Name)
	}
	for _, entry := range sorted.NotChecked {
		folder.Skipped = append(folder.Skipped, Skipped{entry.File, entry.Reason})
	}
	sorted.Request.Files = nil
	if !reflect.DeepEqual(sorted.Request, repository.Config{}.Fill(validator.Request{})) {
		folder.Settings = &Settings{Request: sorted.Request}
	}
	return folder
}
