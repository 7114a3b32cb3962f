package saved

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
)

// recentLimit is how many drafts are kept, and how many opened links.
const recentLimit = 50

var errGone = errors.New("this entry is no longer saved")

// Database is where a Store keeps its entries.
type Database interface {
	Summaries() ([]Summary, error)
	Work(id string) (Work, error)
	// Write makes all of its changes or none.
	Write(put []Entry, remove []string) error
	Clear() error
}

// Store is the saved work of one browser profile. Every tab has its own Store on the same Database.
type Store struct {
	// mutex keeps one call's reads and writes from interleaving with another's.
	mutex    sync.Mutex
	database Database
}

// NewStore returns a Store on a Database.
func NewStore(database Database) *Store { return &Store{database: database} }

// List returns the entries, newest first. Recent entries with the same work are listed once, as a draft if one is.
func (s *Store) List() ([]Summary, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	all, err := s.summaries()
	listed := []Summary{}
	for _, summary := range all {
		if i := slices.IndexFunc(listed, summary.repeats); i < 0 {
			listed = append(listed, summary)
		} else if listed[i].Kind == Opened && summary.Kind == Draft {
			listed = append(slices.Delete(listed, i, i+1), summary)
		}
	}
	return listed, err
}

// Get returns one entry.
func (s *Store) Get(id string) (Entry, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	all, err := s.summaries()
	if err != nil {
		return Entry{}, err
	}
	summary, found := find(all, id)
	if !found {
		return Entry{}, errGone
	}
	work, err := s.database.Work(id)
	return Entry{summary, work}, err
}

// Put stores an entry, unless a newer state of it is there, and drops the recent entries past the limit,
// except those whose ids are in use by a tab.
func (s *Store) Put(entry Entry, inUse ...string) error {
	entry, err := entry.sealed()
	if err != nil {
		return fmt.Errorf("the entry cannot be saved: %w", err)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	all, err := s.summaries()
	if err != nil {
		return err
	}
	if stored, found := find(all, entry.ID); found && stored.rank() > entry.rank() {
		return nil
	}
	return s.database.Write([]Entry{entry}, displaced(all, entry.Summary, inUse))
}

// displaced returns the ids that make way for an entry: the oldest of its kind past the limit, and earlier openings of
// the same link. A draft's repeats stay, as either may change again, but have a limit of their own: List hides them.
func displaced(all []Summary, entry Summary, inUse []string) []string {
	if entry.Kind == Named || entry.Imported {
		return nil
	}
	var removed []string
	kept, repeats := map[string]bool{entry.Digest: true}, 0
	for _, other := range all {
		switch {
		case other.Kind != entry.Kind || other.ID == entry.ID || other.Imported:
		case !kept[other.Digest] && len(kept) < recentLimit:
			kept[other.Digest] = true
		case kept[other.Digest] && entry.Kind == Draft && repeats < recentLimit:
			repeats++
		case !slices.Contains(inUse, other.ID):
			removed = append(removed, other.ID)
		}
	}
	return removed
}

// Delete removes an entry, with the repeats that List shows as one with it.
func (s *Store) Delete(id string) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	all, err := s.summaries()
	summary, found := find(all, id)
	if !found {
		return err
	}
	return s.database.Write(nil, ids(all, func(other Summary) bool { return other.ID == id || other.repeats(summary) }))
}

// Clear removes everything, entries of other versions too.
func (s *Store) Clear() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.database.Clear()
}

// summaries returns the entries that this page can read, newest first. A tab with a newer page may have written others.
func (s *Store) summaries() ([]Summary, error) {
	all, err := s.database.Summaries()
	all = slices.DeleteFunc(all, func(summary Summary) bool { return !readable(summary.Version) })
	slices.SortFunc(all, func(a, b Summary) int { return cmp.Or(cmp.Compare(b.rank(), a.rank()), cmp.Compare(a.ID, b.ID)) })
	return all, err
}

func find(all []Summary, id string) (Summary, bool) {
	if i := slices.IndexFunc(all, func(summary Summary) bool { return summary.ID == id }); i >= 0 {
		return all[i], true
	}
	return Summary{}, false
}

func ids(all []Summary, wanted func(Summary) bool) []string {
	var found []string
	for _, summary := range all {
		if wanted(summary) {
			found = append(found, summary.ID)
		}
	}
	return found
}
