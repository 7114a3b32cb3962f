package kueue

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// forJob makes a Check that runs on the JobSets and Jobs that Kueue's webhooks see.
func forJob(check func(*rule.Pass, *Job)) func(*rule.Pass) {
	under := func(p *rule.Pass, config *Config) {
		if job := jobUnder(config, p.Object); job.watched() {
			check(p, job)
		}
	}
	return func(p *rule.Pass) {
		if isJob(p.Object) {
			underEachConfig(p, under)
		}
	}
}

// withAnnotation is forJob, for the jobs whose own metadata has an annotation.
func withAnnotation(key string, check func(p *rule.Pass, job *Job, value string)) func(*rule.Pass) {
	return forJob(func(p *rule.Pass, job *Job) {
		if value, found := job.Meta.Annotations[key]; found {
			check(p, job, value)
		}
	})
}

// forPodSets makes a Check that runs on each annotated pod set, while topology-aware scheduling is on.
func forPodSets(check podSetCheck) func(*rule.Pass) {
	return forJob(func(p *rule.Pass, job *Job) {
		if !job.annotatesPods() || !job.config.Gate(GateTopology) {
			return
		}
		for i := range job.podSets() {
			if set := &job.PodSets[i]; len(set.Template.Annotations) > 0 {
				check(p, job, set)
			}
		}
	})
}

type podSetCheck func(*rule.Pass, *Job, *PodSet)

// findingsOf returns what a check finds, without reporting it.
func findingsOf(p *rule.Pass, check func(*rule.Pass)) []*rule.Finding {
	trial := *p
	trial.Result = &rule.Result{}
	check(&trial)
	return trial.Findings
}

func finds(p *rule.Pass, check func(*rule.Pass)) bool { return len(findingsOf(p, check)) > 0 }

// restates makes a Reword for a rule whose Check says, at the exact line, what some of a CRD's CEL
// rules say of a whole list or object. A CEL error that the Check does not account for is left to stand.
func restates(check func(*rule.Pass), messages ...string) func(*rule.Pass, rule.Problem) bool {
	return func(p *rule.Pass, problem rule.Problem) bool {
		return p.Kind != nil && p.Kind.Group == group &&
			slices.ContainsFunc(messages, func(message string) bool { return strings.Contains(problem.Detail, message) }) &&
			finds(p, check)
	}
}

// short is one of Kueue's keys without its domain, as messages call it.
func short(key string) string { return strings.TrimPrefix(key, group+"/") }

// present reports whether the object has a value at path, even an empty one, as CEL's has() does.
func present(p *rule.Pass, path rule.Path) bool {
	value, _ := path.Get(p.Value)
	return value != nil
}

const labelKeyForm = `at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end, after an optional lower-case domain and "/"`

// checkLabelKey reports a text that should have the form of a label's key. The noun says what it stands for.
func checkLabelKey(p *rule.Pass, path rule.Path, noun, key string) *rule.Finding {
	if len(content.IsLabelKey(key)) == 0 {
		return nil
	}
	return p.Errorf(path, "%s is not a valid %s. Use %s.", phrase.Value(key), noun, labelKeyForm)
}

func checkLabelValue(p *rule.Pass, path rule.Path, noun, value string) {
	if len(content.IsLabelValue(value)) > 0 {
		p.Errorf(path, `%s is not a valid %s. Use at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end.`, phrase.Value(value), noun)
	}
}
