package validator

import (
	"maps"
	"sync"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/engine"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
)

// Workspace checks one input again and again while it is edited, and reads only what has changed.
// The zero value is ready. It forgets a file when a request lacks it.
type Workspace struct {
	// Progress is as for ValidateWithProgress. It counts the files that have changed.
	Progress func(done, total int)

	lock   sync.Mutex
	files  map[fileID]keptFile
	values map[string]string
	memory engine.Memory
}

type fileID struct {
	name string
	old  bool
}

type keptFile struct {
	text   string
	source *manifest.Source
}

// Validate returns the same report as the function Validate. Calls wait for each other.
// A report shares memory with later ones, so do not change what it points to.
func (w *Workspace) Validate(request Request) Report {
	w.lock.Lock()
	defer w.lock.Unlock()
	values, files := maps.Clone(request.Values), map[fileID]keptFile{}
	answer := request.run(&w.memory, w.Progress, func(file File, old bool) (*manifest.Source, bool) {
		id := fileID{file.Name, old}
		// Of two files with one name, only the first finds the kept one.
		kept, known := w.files[id]
		delete(w.files, id)
		changed := !known || kept.text != file.Text || !maps.Equal(w.values, values) && kept.source.HasVariables()
		if changed {
			source := manifest.NewSource(file.Name, file.Text, old, values)
			source.Keep(kept.source)
			kept = keptFile{file.Text, source}
		}
		if _, taken := files[id]; !taken {
			files[id] = kept
		}
		return kept.source, changed
	})
	// Wrong settings open no file, and are soon put right.
	if len(files) > 0 || answer.Error == "" {
		w.files, w.values = files, values
	}
	// After a fault of our own, what was read may be incomplete.
	if len(files) > 0 && answer.Error != "" {
		w.files, w.memory = nil, engine.Memory{}
	}
	return answer
}
