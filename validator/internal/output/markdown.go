package output

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
)

// GitHub drops a step's whole summary if it passes 1 MiB.
const summaryBudget = 900 << 10

var punctuation = regexp.MustCompile("[[:punct:]]")

// markdownText keeps a user's text from being read as Markdown or HTML.
func markdownText(text string) string { return punctuation.ReplaceAllString(Plain(text), `\$0`) }

// StepSummary prints a run as Markdown, for the summary page of a GitHub Actions job.
func StepSummary(w io.Writer, run Run) error {
	var page strings.Builder
	fmt.Fprintf(&page, "### jobsetcheck: %s\n\n%s\n\n", run.Verdict, markdownText(strings.ToUpper(meaning(run)[:1])+meaning(run)[1:]))
	fmt.Fprintf(&page, "%s\n\n", markdownText(strings.Join([]string{objectCounts(run), findingCounts(run), run.shortfall()}, " ")))
	if len(run.Findings) > 0 {
		page.WriteString("| severity | place | finding | rule |\n|---|---|---|---|\n")
	}
	left := 0
	add := func(line string) {
		if page.Len()+len(line) < summaryBudget {
			page.WriteString(line + "\n")
		} else {
			left++
		}
	}
	for _, f := range run.Findings {
		add(fmt.Sprintf("| %s | %s | %s | [%s](%s) |", run.level(f), markdownText(place(f.File, f.Line, 0)), markdownText(f.Message), f.Rule, markdownText(f.URL)))
	}
	for i, g := range run.gaps() {
		if i == 0 {
			add("\nNot checked:\n")
		}
		add("- " + markdownText(place(g.File, g.Line, 0)+": "+g.String()))
	}
	if left > 0 {
		fmt.Fprintf(&page, "\nThe log has %s.\n", phrase.Count(left, "more line"))
	}
	_, err := io.WriteString(w, page.String()+"\n")
	return err
}
