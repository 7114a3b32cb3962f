package engine

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// A statement is something that a cluster said: a condition's message, an Event's, or a printed line.
type statement struct {
	// lead says whose words they are: `Condition Evicted of Workload "a"`.
	lead, text string
	// about is the object of the input that it concerns, or nil.
	about  *item
	source *manifest.Source
	place  func() report.Range
}

// jobsByName holds the input's jobs, by namespace and name.
type jobsByName map[[2]string]*item

func (c *check) jobsByName() jobsByName {
	jobs := jobsByName{}
	for _, it := range c.items {
		if it.Object != nil && it.IsJob() {
			key := [2]string{it.Namespace, it.Name}
			jobs[key] = cmp.Or(jobs[key], it)
		}
	}
	return jobs
}

// mostNameParts bounds the work on a name that is all hyphens.
const mostNameParts = 16

// owner returns the job whose name is the longest part of a name: controllers add to it at both ends.
func (jobs jobsByName) owner(namespace, name string) *item {
	parts := strings.SplitN(name, "-", mostNameParts)
	for length := len(parts); length > 0 && len(jobs) > 0; length-- {
		for start := range min(2, len(parts)-length+1) {
			if job := jobs[[2]string{namespace, strings.Join(parts[start:start+length], "-")}]; job != nil {
				return job
			}
		}
	}
	return nil
}

// statements yields what the cluster said, in the input's order. Beside a job, the conditions of other jobs' objects are left out.
func (c *check) statements() iter.Seq[statement] {
	return func(yield func(statement) bool) {
		jobs := c.jobsByName()
		for _, it := range c.items {
			var said []statement
			switch {
			case it.Object == nil || it.Kind == nil:
			case it.Kind.Kind == "Event":
				said = append(said, eventOf(it, jobs))
			case !it.Kind.SelfContained:
				said = conditionsOf(it, jobs)
			}
			if slices.ContainsFunc(said, func(s statement) bool { return !yield(s) }) {
				return
			}
		}
		for _, source := range c.Sources {
			for _, part := range source.Printed() {
				if !c.eachPrinted(source, part, jobs, yield) {
					return
				}
			}
		}
	}
}

func conditionsOf(it *item, jobs jobsByName) (said []statement) {
	const conditionsPath rule.Path = "status.conditions"
	found, _ := conditionsPath.Get(it.Text.Value)
	conditions, _ := found.([]any)
	for i, condition := range conditions {
		text := rule.Path("message").Text(condition)
		// Kueue keeps the words of a condition that no longer holds.
		if text == "" || strings.HasPrefix(text, "Previously: ") {
			continue
		}
		about := jobs.owner(it.Namespace, it.Name)
		if about == nil && len(jobs) > 0 {
			return nil
		}
		lead := fmt.Sprintf("Condition %s of %s %q", rule.Path("type").Text(condition), it.Kind.Kind, it.Name)
		said = append(said, it.says(conditionsPath.Index(i).Child("message"), lead, cmp.Or(about, it)))
	}
	return said
}

// eventOf reads an Event of either API group.
func eventOf(it *item, jobs jobsByName) statement {
	subject, message := rule.Path("involvedObject"), rule.Path("message")
	if it.Kind.Group != "" {
		subject, message = "regarding", "note"
	}
	value := it.Text.Value
	name := subject.Child("name").Text(value)
	lead := fmt.Sprintf("Event %s of %s %q", rule.Path("reason").Text(value), subject.Child("kind").Text(value), name)
	return it.says(message, lead, cmp.Or(jobs.owner(it.Namespace, name), it))
}

func (it *item) says(path rule.Path, lead string, about *item) statement {
	return statement{
		lead: lead, text: path.Text(it.Text.Value), about: about, source: it.source,
		place: func() report.Range { return it.Text.Locate(path, manifest.AtValue) },
	}
}

func (c *check) eachPrinted(source *manifest.Source, part manifest.Printed, jobs jobsByName, yield func(statement) bool) bool {
	if part.IsTable() {
		return yield(statement{lead: "This table", text: part.Text(), source: source, place: part.Heading})
	}
	s := statement{lead: "This line", source: source}
	if kind, namespace, name := part.Described(); name != "" {
		s.lead = fmt.Sprintf("The description of %s %q", cmp.Or(kind, "the object"), name)
		s.about = cmp.Or(jobs.owner(namespace, name), jobs.owner(cmp.Or(c.Namespace, "default"), name))
	}
	for s.text, s.place = range part.Lines() {
		if !strings.Contains(s.text, " Previously: ") && !yield(s) {
			return false
		}
	}
	return true
}
