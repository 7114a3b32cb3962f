package validator_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var (
	trailingComment = regexp.MustCompile(`\s+# .*`)
	opensBlockText  = regexp.MustCompile(`(?m)(: |- )[|>][-+]?\s*(#.*)?$`)
)

// commented puts a numbered comment at the end of each line, and one above some. It returns the lines that have one at their end.
func commented(text string, random *rand.Rand) (string, map[string]string) {
	var out strings.Builder
	lines := map[string]string{}
	for line := range strings.Lines(text) {
		line = trailingComment.ReplaceAllString(strings.TrimRight(line, "\r\n"), "")
		content := strings.TrimSpace(line)
		if content == "" || content[0] == '#' {
			continue
		}
		if random.IntN(4) == 0 {
			above := fmt.Sprintf("# note %d.", len(lines))
			lines[above] = ""
			out.WriteString(line[:strings.Index(line, content)] + above + "\n")
		}
		comment := fmt.Sprintf("# note %d.", len(lines))
		lines[comment] = content
		out.WriteString(line + " " + comment + "\n")
	}
	return out.String(), lines
}

// TestSafeFixesKeepEveryComment also holds that a line which outlives a fix, in its place or another, still has its own comment.
func TestSafeFixesKeepEveryComment(t *testing.T) {
	random, tried := rand.New(rand.NewPCG(1, 2)), 0
	for _, c := range fixtures(t) {
		if opensBlockText.MatchString(c.Text()) {
			continue
		}
		text, lines := commented(c.Text(), random)
		c.Request.Files = []validator.File{{Text: text}}
		for _, f := range validator.Validate(c.Request).Findings {
			for _, fix := range f.Fixes {
				if !fix.Safe || f.Old || f.Rule == "pasted-text" {
					continue
				}
				tried++
				fixed, _ := validator.ApplyFixes(text, []report.Fix{fix})
				for comment, content := range lines {
					parted := content != "" && strings.Contains(fixed, "  "+comment) && strings.Contains(fixed, " "+content+"\n")
					if strings.Count(fixed, comment) != 1 || parted {
						t.Fatalf("%s: %q loses %q of %q:\n%s", c.Name, fix.Title, comment, content, fixed)
					}
				}
			}
		}
	}
	if tried < 50 {
		t.Errorf("only %d fixes were tried", tried)
	}
}
