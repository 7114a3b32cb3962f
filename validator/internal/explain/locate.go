package explain

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// longestRead is how much of a message is searched for clues.
const longestRead = 64 << 10

var (
	fieldPath = regexp.MustCompile(`\b(?:spec|metadata)(?:\.\w+|\[[^\]\s]+\])+`)
	// shownValue is a value in a finding's message: a quoted text, or an amount.
	shownValue = regexp.MustCompile(`"[^"]+"|\b\d[\w.]*`)
)

// Clues are the parts of a message that tell one finding of a rule from another.
type Clues struct {
	words words
	paths [][]string
}

// ReadClues reads a message.
func ReadClues(message string) Clues {
	message = message[:min(len(message), longestRead)]
	clues := Clues{words: wordsOf(message)}
	for _, path := range fieldPath.FindAllString(message, 100) {
		clues.paths = append(clues.paths, fieldpath.Path(path).Steps())
	}
	return clues
}

// Find returns the finding of a rule whose object, path and values fit the message best, or nil if the rule has none.
// It is elsewhere if the message names fields, and none of them is the finding's.
func (c Clues) Find(checked report.Report, rule string) (best *report.Finding, elsewhere bool) {
	bestFit := -1
	for _, finding := range checked.Findings {
		if finding.Rule != rule {
			continue
		}
		shared := c.sharedSteps(finding)
		if fit := 10*shared + c.named(append(ownerNames(checked, finding), shownValue.FindAllString(finding.Message, -1)...)); fit > bestFit {
			best, bestFit, elsewhere = &finding, fit, len(c.paths) > 0 && shared == 0 && !c.namesFieldOf(finding)
		}
	}
	return best, elsewhere
}

// sharedSteps is the longest end of a path in the message that is part of the finding's path. A cluster names
// a field from the Job or Pod that it refused, and may name only the list or mapping that holds it.
func (c Clues) sharedSteps(finding report.Finding) int {
	own, longest := fieldpath.Path(finding.Path).Steps(), 0
	for _, named := range c.paths {
		for end := range own {
			n := 0
			for n <= end && n < len(named) && own[end-n] == named[len(named)-1-n] {
				n++
			}
			// An index alone could be that of any list.
			if n > 1 || n == 1 && strings.ContainsFunc(own[end], unicode.IsLetter) {
				longest = max(longest, n)
			}
		}
	}
	return longest
}

// namesFieldOf covers a finding that stands on another line than the field, as when the field is absent.
func (c Clues) namesFieldOf(finding report.Finding) bool {
	steps, said := fieldpath.Path(finding.Path).Steps(), wordsOf(finding.Message)
	return len(steps) > 0 && c.words.has(steps[len(steps)-1]) ||
		slices.ContainsFunc(c.paths, func(path []string) bool { return len(path) > 0 && said.has(path[len(path)-1]) })
}

// named weighs the values that the message holds. The longer one counts more: "train-2" holds "train" too.
func (c Clues) named(values []string) int {
	weight := 0
	for _, value := range values {
		if c.words.has(value) {
			weight += 5 + min(len(value), 60)
		}
	}
	return weight
}

// ownerNames returns the names of a finding's object and replicated job, of which a Job's or a Workload's name is made.
func ownerNames(checked report.Report, finding report.Finding) []string {
	if finding.Object < 0 || finding.Object >= len(checked.Objects) {
		return nil
	}
	names := []string{checked.Objects[finding.Object].Name}
	for _, plan := range checked.Plans {
		if plan.Object != finding.Object {
			continue
		}
		for i, job := range plan.ReplicatedJobs {
			if fieldpath.Path(finding.Path).Within(fieldpath.Path("spec.replicatedJobs").Index(i)) {
				names = append(names, job.Name)
			}
		}
	}
	return names
}

// words is a text's letters and digits, with one space around each run of them.
type words string

func wordsOf(text string) words {
	runs := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return words(" " + strings.Join(runs, " ") + " ")
}

func (w words) has(phrase string) bool {
	wanted := wordsOf(phrase)
	return wanted != "  " && strings.Contains(string(w), string(wanted))
}
