// Package recording holds what a real cluster did with each test manifest, and compares the engine with it.
// The module in validator/conformance makes the recordings.
package recording

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Entry is a cluster's answer for one case.
type Entry struct {
	Name string `json:"name"`
	// Key is the Key of the case when it was recorded.
	Key     string         `json:"key"`
	Verdict report.Verdict `json:"verdict"`
	// Through is the last stage that the cluster was asked about.
	Through report.Stage `json:"through,omitempty"`
	// QueuedFirst is set if the job fails in two ways: its children outside Kueue, and under Kueue it is never admitted, so that they are never tried.
	QueuedFirst bool `json:"queuedFirst,omitempty"`
	// Apply holds the refusals, Children the controllers' errors, and Queue why a Workload waits.
	Apply    []string `json:"apply,omitempty"`
	Children []string `json:"children,omitempty"`
	Queue    []string `json:"queue,omitempty"`
	// Inactive says why a ClusterQueue or LocalQueue admits nothing.
	Inactive []string `json:"inactive,omitempty"`
	// Start says why an admitted job stays suspended, or why its Pods get no Node.
	Start []string `json:"start,omitempty"`
	// Admitted holds what Kueue gave the pod sets of each job that it admitted: by KIND/NAME, sorted, in the words of PodSet.
	Admitted map[string][]string `json:"admitted,omitempty"`
	// Now is what became of the JobSet of a busy case, in the words of the function Now.
	Now string `json:"now,omitempty"`
	// Unasked says why the cluster could not be asked, or not about the stage after Through.
	Unasked string `json:"unasked,omitempty"`
}

// Messages returns everything that the cluster said.
func (e Entry) Messages() []string {
	return slices.Concat(e.Apply, e.Children, e.Queue, e.Inactive, e.Start)
}

// Read reads a file of entries, one JSON object a line.
func Read(path string) ([]Entry, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for line := range bytes.Lines(text) {
		var entry Entry
		if err := json.Unmarshal(line, &entry); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, len(entries)+1, err)
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// Write writes entries in the order of their names.
func Write(path string, entries []Entry) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	for _, entry := range slices.SortedFunc(slices.Values(entries), func(a, b Entry) int { return cmp.Compare(a.Name, b.Name) }) {
		if err := encoder.Encode(entry); err != nil {
			return err
		}
	}
	return os.WriteFile(path, text.Bytes(), 0o644)
}
