// Package saved keeps drafts, recent checks and named saves. docs/formats.md describes what it stores.
package saved

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
)

// Version is the version of entries and of the export file.
const Version = 1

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
	Updated int64  `json:"updated"`
	Verdict string `json:"verdict,omitempty"`
	// Digest is equal for equal work. The store sets it.
	Digest string `json:"digest,omitempty"`
}

// Entry is one piece of saved work.
type Entry struct {
	Summary
	Work Work `json:"work"`
}

// Work is what the page checks. Old is set for an update.
type Work struct {
	Text    string  `json:"text"`
	Old     *string `json:"old,omitempty"`
	Options Options `json:"options"`
}

// Options are the settings of a check, named as in a request.
type Options struct {
	Complete      bool              `json:"complete,omitempty"`
	Namespace     string            `json:"namespace,omitempty"`
	Values        map[string]string `json:"values,omitempty"`
	JobSetVersion string            `json:"jobsetVersion,omitempty"`
	KueueVersion  string            `json:"kueueVersion,omitempty"`
	FeatureGates  map[string]bool   `json:"featureGates,omitempty"`
}

// sealed checks an entry from outside and sets its digest.
func (e Entry) sealed() (Entry, error) {
	switch {
	case e.Version != Version:
		return e, fmt.Errorf("it has version %d, and this page reads version %d", e.Version, Version)
	case e.ID == "":
		return e, errors.New("it has no id")
	case e.Kind != Draft && e.Kind != Opened && e.Kind != Named:
		return e, fmt.Errorf("its kind %q is unknown", e.Kind)
	}
	hash := sha256.New()
	err := json.NewEncoder(hash).Encode(e.Work)
	e.Digest = hex.EncodeToString(hash.Sum(nil)[:16])
	return e, err
}

// repeats reports whether two recent entries hold the same work.
func (s Summary) repeats(other Summary) bool {
	return s.Kind != Named && other.Kind != Named && s.Digest == other.Digest
}
