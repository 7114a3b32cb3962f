package repository

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Folder is what the files of a folder come to.
type Folder struct {
	// Request has the manifests and the context files, with the settings of the folder's .jobsetcheck.yaml.
	Request validator.Request `json:"request"`
	// NotChecked lists what was left out. Excluded and ignored files are not listed.
	NotChecked []report.NotChecked `json:"notChecked"`
}

// Needs reports whether Sort has a use for a file, so that a caller need not read the others. The path starts from within the folder.
func Needs(name string) bool {
	dir, base := path.Split(name)
	if slices.ContainsFunc(strings.Split(dir, "/"), isHidden) {
		return false
	}
	return base == gitignoreName || base == ConfigName || slices.Contains(kustomizationNames, base) || !isHidden(base) && HasManifestExtension(base)
}

// Sort applies the rules for a folder to files in memory. Their names are paths with slashes, and may all start with the folder's own name.
func Sort(files []validator.File) Folder {
	fsys, top := fstest.MapFS{}, ""
	for _, file := range files {
		name := strings.TrimPrefix(path.Clean("/"+file.Name), "/")
		fsys[name] = &fstest.MapFile{Data: []byte(file.Text)}
		for top = cmp.Or(top, path.Dir(name)); top != "." && !strings.HasPrefix(name, top+"/"); {
			top = path.Dir(top)
		}
	}
	top = cmp.Or(top, ".")
	folder := Folder{NotChecked: []report.NotChecked{}}
	name, config := path.Join(top, ConfigName), Config{}
	note := func(err error) {
		if err != nil {
			folder.NotChecked = append(folder.NotChecked, report.NotChecked{File: name, Reason: "These settings were not used: " + err.Error() + ".", Object: -1})
		}
	}
	if text, _, err := ReadFile(fsys, name); err == nil {
		config, err = ParseConfig(name, text)
		note(err)
	}
	folder.Request = config.Fill(validator.Request{})
	scanner := Scanner{FS: fsys, Exclude: config.Excluded(), Settings: folder.Request}
	found := scanner.Scan(top).Files
	context, err := scanner.ConfiguredContext(config)
	note(err)
	folder.Request.Files = []validator.File{}
	taken := map[string]bool{}
	for _, file := range slices.Concat(found, context) {
		if file.Role == Manifest && !taken[file.Path] {
			folder.Request.Files, taken[file.Path] = append(folder.Request.Files, validator.File{Name: file.Path, Text: file.Text}), true
		}
	}
	folder.NotChecked = append(folder.NotChecked, NotChecked(found)...)
	return folder
}
