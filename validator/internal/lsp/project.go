package lsp

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/repository"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/source"
)

// projectKey is a document's workspace folder and its settings file. Either may be empty.
type projectKey struct{ root, config string }

// project is what the documents of one folder share, as it was read from the disk.
type project struct {
	config   repository.Config
	settings validator.Request
	scanner  *repository.Scanner
	// found has the files under the root that serve others, and configured those that the settings name.
	found, configured []repository.File
}

func (s *server) keyOf(d *document) (key projectKey) {
	for _, root := range s.roots {
		if (d.path == "" && key.root == "") || strings.HasPrefix(d.path, root+"/") && len(root) > len(key.root) {
			key.root = root
		}
	}
	if from := cmp.Or(d.path, key.root); from != "" {
		key.config, _ = repository.FindConfig(source.Disk, from)
	}
	if key.root == "" && key.config != "" {
		key.root = path.Dir(key.config)
	}
	return key
}

func (s *server) projectOf(d *document) *project {
	key := s.keyOf(d)
	if s.projects[key] == nil {
		s.projects[key] = s.load(key)
	}
	return s.projects[key]
}

// load goes on without the settings that are wrong, and says so.
func (s *server) load(key projectKey) *project {
	p := &project{config: repository.DefaultConfig(cmp.Or(key.root, "."))}
	if key.config != "" {
		if config, err := source.ReadConfig(source.NativePath(key.config)); err != nil {
			s.complain(source.NativePath(key.config), err)
		} else {
			p.config = config
		}
	}
	p.settings = p.config.Fill(validator.Request{SiteURL: s.SiteURL})
	p.scanner = &repository.Scanner{FS: source.Disk, Exclude: p.config.Excluded(), Settings: p.settings}
	if key.root != "" {
		p.found, _ = p.scanner.Context(key.root) // a folder that is gone has no queues
	}
	var err error
	if p.configured, err = p.scanner.ConfiguredContext(p.config); err != nil {
		s.complain(source.NativePath(key.config), err)
	}
	return p
}

func (s *server) complain(file string, err error) {
	message := "jobsetcheck: " + file + ": " + err.Error()
	if !s.complaints[message] {
		s.complaints[message] = true
		s.notify(protocol.ServerWindowShowMessage, protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: message})
	}
}

func (p *project) excludes(d *document) bool { return d.path != "" && p.scanner.Exclude.Cover(d.path) }

// checks reports whether a document is a manifest with something in it that the engine reads.
func (p *project) checks(d *document) bool {
	return repository.IsRelevant(d.text) && !p.excludes(d) && p.scanner.Classify(cmp.Or(d.path, "untitled"), d.text).Role == repository.Manifest
}

// contextOf returns the other files that serve a document, each as the editor has it if it is open.
func (s *server) contextOf(d *document) (files []validator.File) {
	p, texts := s.projectOf(d), map[string]string{}
	for _, file := range slices.Concat(p.found, p.configured) {
		texts[source.NativePath(file.Path)] = file.Text
	}
	for _, other := range s.documents {
		if _, isContext := texts[other.name()]; isContext || repository.ServesOthers(other.text) && s.keyOf(other) == s.keyOf(d) && p.checks(other) {
			texts[other.name()] = other.text
		}
	}
	delete(texts, d.name())
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		files = append(files, validator.File{Name: name, Text: texts[name]})
	}
	return files
}
