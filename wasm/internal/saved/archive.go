package saved

import (
	"encoding/json"
	"errors"
	"fmt"
)

const archiveFormat = "jobsetcheck-saved-work"

// Archive is the export file.
type Archive struct {
	Format  string  `json:"format"`
	Version int     `json:"version"`
	Entries []Entry `json:"entries"`
}

// Export returns every entry that List shows, in the oldest version that can hold them.
func (s *Store) Export() (Archive, error) {
	listed, err := s.List()
	if err != nil {
		return Archive{}, err
	}
	archive := Archive{Format: archiveFormat, Version: 1, Entries: make([]Entry, len(listed))}
	for i, summary := range listed {
		archive.Version = max(archive.Version, summary.Version)
		archive.Entries[i].Summary = summary
		if archive.Entries[i].Work, err = s.database.Work(summary.ID); err != nil {
			return Archive{}, err
		}
	}
	return archive, nil
}

// Import adds the entries of an export file, all or none, and counts those that were new.
// It overwrites nothing: where an id is taken by other work, both are kept.
func (s *Store) Import(file string) (int, error) {
	entries, err := readArchive(file)
	if err != nil {
		return 0, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	all, err := s.database.Summaries()
	if err != nil {
		return 0, err
	}
	digests := map[string]string{}
	for _, summary := range all {
		digests[summary.ID] = summary.Digest
	}
	var added []Entry
	for _, entry := range entries {
		if digest, taken := digests[entry.ID]; taken && digest != entry.Digest {
			entry.ID += "-" + entry.Digest
		}
		if _, taken := digests[entry.ID]; !taken {
			digests[entry.ID] = entry.Digest
			entry.Imported, entry.WasDraft = entry.Kind != Named, false
			added = append(added, entry)
		}
	}
	return len(added), s.database.Write(added, nil)
}

func readArchive(file string) ([]Entry, error) {
	var archive Archive
	err := json.Unmarshal([]byte(file), &archive)
	switch {
	case archive.Format != archiveFormat:
		return nil, errors.New("the file is not an export of jobsetcheck's saved work, or it was cut short")
	case !readable(archive.Version):
		return nil, fmt.Errorf("the file has version %d, and this page reads versions 1 to %d", archive.Version, Version)
	case err != nil:
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	for i, entry := range archive.Entries {
		if archive.Entries[i], err = entry.sealed(); err != nil {
			return nil, fmt.Errorf("entry %d of the file cannot be read: %w", i+1, err)
		}
	}
	return archive.Entries, nil
}
