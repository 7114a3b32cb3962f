// Package editor gives a text editor completion and hover for the manifests of jobs and queues, also half-typed ones.
//
// Unstable: it exists for this project's WebAssembly module and editor server, and may change in any release.
package editor

// Request is a cursor in a text. As in a report, Line and Column count from 1, and a column counts code points.
type Request struct {
	Text   string `json:"text"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// Other is more text whose objects may be named, such as the old side of an update.
	Other string `json:"other,omitempty"`
	// Releases, JobSetVersion and KueueVersion are as in a request to check.
	Releases      map[string]string `json:"releases,omitempty"`
	JobSetVersion string            `json:"jobsetVersion,omitempty"`
	KueueVersion  string            `json:"kueueVersion,omitempty"`
}

// Doc describes a field, a key or a value.
type Doc struct {
	// Detail is a few words, such as a type.
	Detail string `json:"detail,omitempty"`
	// Description is plain text. Where there is none, Topic may find one in the file that
	// the descriptions command writes: the schemas' descriptions are too large to link in.
	Description string `json:"description,omitempty"`
	Topic       string `json:"topic,omitempty"`
}

// Kind is what an Item completes.
type Kind string

// The kinds of item.
const (
	Field Kind = "field" // of a schema
	Key   Kind = "key"   // of a map, such as a label
	Value Kind = "value" // one of a fixed set
	Name  Kind = "name"  // of something elsewhere in the input
)

// Item is one completion.
type Item struct {
	Label string `json:"label"`
	Kind  Kind   `json:"kind"`
	// Insert is the text to put in, quoted and indented to fit.
	Insert string `json:"insert"`
	// After follows Insert, and the cursor goes between them. It puts back a key that the cursor stood before.
	After    string `json:"after,omitempty"`
	Required bool   `json:"required,omitempty"`
	Doc
}

// Completions are the items that could replace the columns from From up to To on the cursor's line.
// They are not narrowed to what is typed so far. The likeliest come first.
type Completions struct {
	From  int    `json:"from"`
	To    int    `json:"to"`
	Items []Item `json:"items"`
}

// Info is about the word under the cursor.
type Info struct {
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndColumn int    `json:"endColumn"`
	Title     string `json:"title"`
	Doc
}
