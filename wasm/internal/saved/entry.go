// Package saved keeps drafts, recent checks and named saves. docs/formats.md describes what it stores.
package saved

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
)

// Version is the newest version of entries and of the export file. Work of one text is still written as version 1.
const Version = 2

func readable(version int) bool { return 1 <= version && version <= Version }

// Kind says how an entry came to be.
type Kind string

// Only a Named entry is kept for good. A Draft is what someone wrote, and an Opened entry came from a link.
const (
	Draft  Kind = "draft"
	Opened Kind = "opened"
	Named  Kind = "named"
)

// Summary is an entry without its work, so that listing reads no manifest.
type Summary struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	Kind    Kind   `json:"kind"`
	Name    string `json:"name"`
	// Updated is in milliseconds since 1970.
	Updated int64 `json:"updated"`
	// Order stands in for Updated in comparisons, where the clock was behind earlier work.
	Order   int64  `json:"order,omitempty"`
	Verdict string `json:"verdict,omitempty"`
	// Imported marks a recent entry from an export file. It neither counts towards the limit nor makes way.
	Imported bool `json:"imported,omitempty"`
	// WasDraft marks a draft that was given a name. A visit may still start from it.
	WasDraft bool `json:"wasDraft,omitempty"`
	// Attached repeats the work's Attachments, so that a list can say whether their contents are kept. The store sets it.
	Attached []Attachment `json:"attached,omitempty"`
	// Digest is equal for equal work. The store sets it.
	Digest string `json:"digest,omitempty"`
}

// Entry is one piece of saved work.
type Entry struct {
	Summary
	Work Work `json:"work"`
}

// Work is what the page checks: Text and Old in version 1, Files and OldFiles in version 2. The old side is set for an update.
type Work struct {
	Text     string  `json:"text"`
	Old      *string `json:"old,omitempty"`
	Files    []File  `json:"files,omitempty"`
	OldFiles []File  `json:"oldFiles,omitempty"`
	Options  Options `json:"options"`
	// Attachments and Skipped are of version 2 too.
	Attachments []Attachment `json:"attachments,omitempty"`
	Skipped     []Skipped    `json:"skipped,omitempty"`
}

// Attachment is a large file, whose contents the page stores apart.
type Attachment struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Size int64  `json:"size"`
}

// Skipped is what was left out of an opened folder.
type Skipped struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// File is one of the page's tabs.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Options are the settings of a check, named as in a request.
type Options struct {
	Complete      bool              `json:"complete,omitempty"`
	Namespace     string            `json:"namespace,omitempty"`
	Values        map[string]string `json:"values,omitempty"`
	JobSetVersion string            `json:"jobsetVersion,omitempty"`
	KueueVersion  string            `json:"kueueVersion,omitempty"`
	FeatureGates  map[string]bool   `json:"featureGates,omitempty"`
	Releases      map[string]string `json:"releases,omitempty"`
	Ignore        []string          `json:"ignore,omitempty"`
}

// sealed checks an entry from outside and sets its digest.
func (e Entry) sealed() (Entry, error) {
	switch {
	case !readable(e.Version):
		return e, fmt.Errorf("it has version %d, and this page reads versions 1 to %d", e.Version, Version)
	case e.Version > 1 && len(e.Work.Files) == 0:
		return e, errors.New("it has no files")
	case e.ID == "":
		return e, errors.New("it has no id")
	case e.Kind != Draft && e.Kind != Opened && e.Kind != Named:
		return e, fmt.Errorf("its kind %q is unknown", e.Kind)
	}
	e.Attached = e.Work.Attachments
	hash := sha256.New()
	err := json.NewEncoder(hash).Encode(e.Work)
	e.Digest = hex.EncodeToString(hash.Sum(nil)[:16])
	return e, err
}

// rank orders entries, and the states of one entry: the newer has the higher.
func (s Summary) rank() int64 { return cmp.Or(s.Order, s.Updated) }

// repeats reports whether two recent entries hold the same work.
func (s Summary) repeats(other Summary) bool {
	return s.Kind != Named && other.Kind != Named && s.Digest == other.Digest
}
