package output

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var meanings = map[report.Verdict]string{
	report.Rejected:      "kubectl apply would fail.",
	report.ChildrenFail:  "it applies, but its Jobs or Pods could not be created or make progress.",
	report.NeverAdmitted: "it applies, but Kueue would never admit it.",
	report.NeverStarts:   "it applies, but its Pods would never start.",
	report.OK:            "no error in what was checked.",
	report.Unchecked:     "the input holds nothing to check, or a part of it could not be read.",
}

// meaning words the verdict. It says which objects an "ok" is about, and what the user may take for checked but is not.
func meaning(run Run) string {
	text := meanings[run.Verdict]
	passed := slices.DeleteFunc(slices.Clone(run.Objects), func(o report.Object) bool { return o.Verdict != report.OK })
	if run.Verdict == report.OK && len(passed) > 0 {
		text = "no error in " + describe(passed) + "."
	}
	if run.Verdict == report.OK && run.Failed() {
		text = strings.TrimSuffix(text, ".") + ", but --warnings-as-errors fails the run."
	}
	sentences := append([]string{text}, caveats(run)...)
	if jobs := run.subjectsThat(report.Preempts); len(jobs) > 0 {
		sentences = append(sentences, describe(jobs)+" would preempt others now.")
	}
	if jobs := run.subjectsThat(report.Fits); len(jobs) > 0 {
		sentences = append(sentences, describe(jobs)+" would be admitted now.")
	}
	return strings.Join(sentences, " ")
}

func caveats(run Run) (sentences []string) {
	if jobs := run.subjectsThat(report.Waits); len(jobs) > 0 {
		sentences = append(sentences, describe(jobs)+" would wait now.")
	}
	if run.Verdict == report.OK && slices.ContainsFunc(run.Findings, func(f report.Finding) bool { return f.FromCluster }) {
		sentences = append(sentences, "But the cluster has reported a problem: see the notes.")
	}
	if jobs, _ := run.objectsWith("kind-not-checked"); len(jobs) > 0 {
		sentences = append(sentences, fmt.Sprintf("%s not checked: %s.", phrase.Count(len(jobs), "job"), describe(jobs)))
	}
	if asNew, found := run.objectsWith("update-without-old"); len(asNew) > 0 {
		sentences = append(sentences, fmt.Sprintf("Update not checked: --old lacks %s.", describe(asNew)))
	} else if found {
		sentences = append(sentences, "Update not checked: nothing in --old matches.")
	}
	return sentences
}

// objectsWith returns the objects that have a finding of a rule, and whether the rule has any finding.
func (run Run) objectsWith(rule string) (objects []report.Object, found bool) {
	seen := map[int]bool{}
	for _, f := range run.Findings {
		if f.Rule != rule {
			continue
		}
		if found = true; f.Object >= 0 && !seen[f.Object] {
			objects, seen[f.Object] = append(objects, run.Objects[f.Object]), true
		}
	}
	return objects, found
}

// describe gives words such as `JobSet "train"`, or "2 JobSets and 1 LocalQueue".
func describe(objects []report.Object) string {
	const kindsNamed = 4
	if len(objects) == 1 && objects[0].Name != "" {
		return objects[0].Kind + " " + phrase.Value(objects[0].Name)
	}
	var kinds, parts []string
	counts, left := map[string]int{}, len(objects)
	for _, o := range objects {
		if counts[o.Kind]++; counts[o.Kind] == 1 {
			kinds = append(kinds, o.Kind)
		}
	}
	for _, kind := range kinds[:min(len(kinds), kindsNamed)] {
		parts, left = append(parts, countOfKind(counts[kind], kind)), left-counts[kind]
	}
	if left > 0 {
		parts = append(parts, fmt.Sprintf("%d more", left))
	}
	return phrase.And(parts)
}

var endsInConsonantAndY = regexp.MustCompile(`[^aeiou]y$`)

func countOfKind(n int, kind string) string {
	switch {
	case n > 1 && strings.HasSuffix(kind, "s"):
		kind += "e"
	case n > 1 && endsInConsonantAndY.MatchString(kind):
		kind = strings.TrimSuffix(kind, "y") + "ie"
	}
	return phrase.Count(n, kind)
}
