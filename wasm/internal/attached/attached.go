// Package attached holds the page's large files, so that a request need only name them and each is parsed once.
package attached

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/browser"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// An excerpt has this many lines on either side, of this many bytes at most.
const (
	linesAround = 5
	longestLine = 400
)

// Request is a request whose input has attachments beside its files.
type Request struct {
	validator.Request
	Attachments []Attachment `json:"attachments"`
}

// Attachment gives a file's name to the text that was attached under an id.
type Attachment struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Report is the answer to a Request. Without attachments, it is a plain report.
type Report struct {
	validator.Report
	// Contents counts each attachment's objects, by its id. Most of them are not among Objects.
	Contents map[string]browser.Kinds `json:"contents,omitempty"`
	// MissingAttachments has the ids that must be attached before anything can be checked.
	MissingAttachments []string `json:"missingAttachments,omitempty"`
}

// WithEveryKind returns the report with an object of each kind that was only counted, for a reader that asks what the input lacks.
func (r Report) WithEveryKind() validator.Report {
	for _, kinds := range r.Contents {
		for kind := range kinds {
			r.Objects = append(r.Objects, report.Object{Kind: kind})
		}
	}
	return r.Report
}

// Files checks requests, and holds the attachments of the last one. It is not for concurrent use.
type Files struct {
	validate func(validator.Request) validator.Report
	texts    map[string]string
}

// New returns Files that check with a Workspace's Validate.
func New(validate func(validator.Request) validator.Report) *Files {
	return &Files{validate: validate, texts: map[string]string{}}
}

// Attach holds a text until a request does not name it.
func (f *Files) Attach(id, text string) { f.texts[id] = text }

// Validate checks a request with its attachments.
func (f *Files) Validate(request Request) Report {
	maps.DeleteFunc(f.texts, func(id, _ string) bool {
		return !slices.ContainsFunc(request.Attachments, func(a Attachment) bool { return a.ID == id })
	})
	if len(request.Attachments) == 0 {
		return Report{Report: f.validate(request.Request)}
	}
	var names, missing []string
	for _, a := range request.Attachments {
		text, held := f.texts[a.ID]
		if !held {
			missing = append(missing, a.ID)
		}
		names, request.Files = append(names, a.Name), append(request.Files, validator.File{Name: a.Name, Text: text})
	}
	if len(missing) > 0 {
		refusal := validator.Validate(validator.Request{})
		refusal.Error = "an attachment has not been given to the engine"
		return Report{Report: refusal, MissingAttachments: missing}
	}
	condensed, byName := browser.Condense(f.validate(request.Request), names)
	answer := Report{Report: condensed, Contents: map[string]browser.Kinds{}}
	for _, a := range request.Attachments {
		answer.Contents[a.ID] = byName[a.Name]
	}
	return answer
}

// Place is a line of an attachment.
type Place struct {
	ID   string `json:"id"`
	Line int    `json:"line"`
}

// Excerpt is some lines of an attachment, from the one numbered First.
type Excerpt struct {
	First int      `json:"first"`
	Lines []string `json:"lines"`
}

// Excerpt returns the lines around a place.
func (f *Files) Excerpt(at Place) (Excerpt, error) {
	text, held := f.texts[at.ID]
	if !held {
		return Excerpt{}, errors.New("the attachment is being read: try again when it has been checked")
	}
	excerpt, number := Excerpt{First: max(1, at.Line-linesAround), Lines: []string{}}, 0
	for line := range strings.Lines(text) {
		if number++; number > at.Line+linesAround {
			break
		}
		if number >= excerpt.First {
			if line = strings.TrimRight(line, "\r\n"); len(line) > longestLine {
				line = strings.ToValidUTF8(line[:longestLine], "") + "…"
			}
			excerpt.Lines = append(excerpt.Lines, line)
		}
	}
	return excerpt, nil
}
