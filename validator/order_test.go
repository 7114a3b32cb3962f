package validator_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

func TestTwoNamespacesOfOneNameInAnyOrder(t *testing.T) {
	const (
		config = `apiVersion: config.kueue.x-k8s.io/v1beta2
kind: Configuration
managedJobsNamespaceSelector: {matchLabels: {queued: "yes"}}
integrations: {frameworks: [jobset.x-k8s.io/jobset]}
`
		namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: default, labels: {queued: %s}}\n"
		queue     = "apiVersion: kueue.x-k8s.io/v1beta2\nkind: LocalQueue\nmetadata: {name: default}\nspec: {clusterQueue: absent}\n"
	)
	queued, plain := strings.Replace(namespace, "%s", "'yes'", 1), strings.Replace(namespace, "%s", "'no'", 1)
	job := func(texts ...string) (report.Verdict, bool) {
		got := validator.Validate(validator.Request{Files: files(slices.Concat([]string{plainJobSet, config, queue}, texts)...), Complete: true})
		return got.Objects[0].Verdict, slices.ContainsFunc(got.NotChecked, func(n report.NotChecked) bool {
			return n.Object == 0 && strings.Contains(n.Reason, `more than one Namespace "default"`)
		})
	}
	if verdict, _ := job(queued); verdict != report.NeverAdmitted {
		t.Errorf("in a namespace that Kueue manages: %s", verdict)
	}
	for _, texts := range [][]string{{queued, plain}, {plain, queued}} {
		if verdict, disputed := job(texts...); verdict != report.OK || !disputed {
			t.Errorf("got %s, and the Namespaces were named: %t", verdict, disputed)
		}
	}
}

// Fixtures use the same few names, so two of them together define many objects twice.
func TestOrderOfFilesChangesNoVerdict(t *testing.T) {
	random, cases := rand.New(rand.NewPCG(12, 5)), fixtures(t)
	for range 300 {
		a, b := cases[random.IntN(len(cases))], cases[random.IntN(len(cases))]
		texts := strings.Split(a.Text()+"\n---\n"+b.Text(), "\n---\n")
		verdicts := func() map[string][]report.Verdict {
			// Names follow the order, so that they cannot stand in for it.
			request := a.Request
			request.Files, request.Old = files(texts...), nil
			got, byText := validator.Validate(request), map[string][]report.Verdict{"": nil}
			for _, o := range got.Objects {
				text := texts[slices.IndexFunc(request.Files, func(f validator.File) bool { return f.Name == o.File })]
				byText[text] = append(byText[text], o.Verdict)
			}
			return byText
		}
		before := verdicts()
		random.Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
		for text, after := range verdicts() {
			if !slices.Equal(before[text], after) {
				t.Errorf("%s with %s: %v, and in another order %v, for:\n%s", a.Name, b.Name, before[text], after, text)
			}
		}
	}
}
