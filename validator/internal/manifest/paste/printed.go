package paste

import (
	"regexp"
	"strings"
	"sync"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// Form is a kind of text that kubectl or a controller prints, and that is no manifest.
type Form int

// The forms.
const (
	Description Form = iota + 1 // of kubectl describe
	Table                       // of kubectl get
	Log                         // log lines and kubectl's errors
)

// Printed is a run of lines of one Form.
type Printed struct {
	position.Span
	Form Form
}

// Every pattern is for a line that is not indented, where a manifest has only its top-level keys.
var printedPatterns = sync.OnceValue(func() (p struct{ description, table, log, manifest *regexp.Regexp }) {
	p.description = regexp.MustCompile(`^(?:Name:[ \t]+\S+\s+(?:Namespace|Labels|Roles|Value):|Events:\s+Type\s+Reason|Status:\s+Conditions:)`)
	p.table = regexp.MustCompile(`^(?:NAMESPACE|NAME|LAST SEEN)[ \t]+[A-Z][A-Z ()\t-]+\r?(?:\n|$)`)
	p.log = regexp.MustCompile(`^(?:[IWEF]\d{4} \d\d:\d\d:\d\d|\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d\S*[ \t]+\S|\{"(?:level|ts)":|` +
		`Error from server|Error creating: |(?:error|Warning): \S+ \S+ \S|The \w+ "\S*" is invalid|No resources found)`)
	p.manifest = regexp.MustCompile(`^(?:---|#|[a-z]\w*:(?:\s|$)|\{\s*(?:$|"(?:apiVersion|kind)"))`)
	return p
})

// FindPrinted returns the parts of a text that a program printed. Each ends where a manifest or another part starts,
// and takes in the command above it.
func FindPrinted(text string) (found []Printed) {
	at, above, open := 0, 0, false
	for line := range strings.Lines(text) {
		form := formAt(text[at:])
		switch last := len(found) - 1; {
		case open && form == Log && found[last].Form == Log, open && found[last].Form == Description && isSection(line):
		case form != 0:
			start := at
			if !open && above < at && pastePatterns().command.MatchString(text[above:at]) {
				start = above
			}
			found, open = append(found, Printed{position.Between(start, at), form}), true
		case open:
			open = !startsManifest(line)
		}
		if above, at = at, at+len(line); open {
			found[len(found)-1].End = at
		}
	}
	return found
}

// longestOpening is how much of a text tells its Form.
const longestOpening = 512

func formAt(text string) Form {
	// This spares nearly every line of a large export the patterns.
	if !strings.Contains("NESLIWFT12{e", text[:1]) {
		return 0
	}
	switch p, opening := printedPatterns(), text[:min(len(text), longestOpening)]; {
	case p.description.MatchString(opening):
		return Description
	case p.table.MatchString(opening):
		return Table
	case p.log.MatchString(opening):
		return Log
	}
	return 0
}

// startsManifest leaves out the two keys in kubectl's "error when applying patch".
func startsManifest(line string) bool {
	return printedPatterns().manifest.MatchString(line) && !strings.HasPrefix(line, "to:") && !strings.HasPrefix(line, "for: ")
}

// isSection reports whether a line that could start a description, as people copy parts of one, goes on with one.
func isSection(line string) bool {
	return strings.HasPrefix(line, "Events:") || strings.HasPrefix(line, "Status:")
}
