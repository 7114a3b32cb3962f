package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const queues = `apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: standard}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: pool}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [memory]
    flavors:
    - name: standard
      resources: [{name: memory, nominalQuota: 1Gi}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team, namespace: vision}
spec: {clusterQueue: pool}
`

var queued = strings.Replace(good, "name: train\n", "name: train\n  labels: {kueue.x-k8s.io/queue-name: team}\n", 1)

func utf16(t *testing.T, text string, order unicode.Endianness) string {
	t.Helper()
	encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	must(t, err)
	return encoded
}

func TestExitCodesAndSummaries(t *testing.T) {
	enter(t, files{"good.yaml": good, "bad.yaml": rejected, "warned.yaml": warned, "web.yaml": ingress, "empty.yaml": "", "values.yaml": "a: 1\n"})
	for _, c := range []struct {
		line string
		code int
		want string
	}{
		{"good.yaml", exitOK, "1 object in 1 file, for JobSet v0.12 and Kueue v0.19: 1 ok, 0 not checked.\nok: "},
		{"good.yaml bad.yaml web.yaml", exitFailed, "1 rejected, 1 ok, 1 not checked.\n1 error"},
		{"good.yaml web.yaml", exitOK, "Not checked:\n  web.yaml:1: Ingress"},
		{"web.yaml", exitFailed, "not-checked: "},
		{"empty.yaml", exitFailed, "0 objects in 1 file"},
		{"warned.yaml", exitOK, "1 warning; --fix can fix 1."},
		{"--warnings-as-errors warned.yaml", exitFailed, "--warnings-as-errors fails the run"},
		{"--warnings-as-errors good.yaml", exitOK, "ok: "},
		{"--ignore unknown-field bad.yaml", exitOK, "1 ignored."},
		{"--ignore unknown-field,memory-in-millibytes --warnings-as-errors bad.yaml warned.yaml", exitOK, "2 ignored."},
		{"--jobset-version 0.10.1 --kueue-version none good.yaml", exitOK, "for JobSet v0.10 without Kueue"},
		{"--skip-unrelated web.yaml values.yaml", exitOK, "values.yaml:1: The file was skipped"},
		{"--skip-unrelated values.yaml bad.yaml", exitFailed, "rejected: "},
	} {
		got := command(t, c.code, c.line, "")
		contains(t, got.stdout, c.want)
		equal(t, got.stderr, "")
	}
}

func TestTextShowsTheLineAndTheRule(t *testing.T) {
	enter(t, nil)
	got := command(t, exitFailed, "-", rejected).stdout
	contains(t, got, "<stdin>:18:3: error: ", `"suspend"`, "[unknown-field]\n  18 |   suspnd: true\n     |   ^^^^^^\n",
		"     = http://localhost:8080/rules/unknown-field/\n")
	equal(t, strings.Contains(got, "\x1b"), false)
	contains(t, command(t, exitFailed, "--color always -", rejected).stdout, "\x1b[31;1merror\x1b[")
}

func TestColourFollowsTheTerminalAndNoColor(t *testing.T) {
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
	equal(t, [3]bool{wantsColor("auto", true), wantsColor("auto", false), wantsColor("never", true)}, [3]bool{true, false, false})
	t.Setenv("NO_COLOR", "1")
	equal(t, [2]bool{wantsColor("auto", true), wantsColor("always", false)}, [2]bool{false, true})
}

func TestSiteURL(t *testing.T) {
	enter(t, files{"a.yaml": rejected})
	t.Setenv(siteURLVariable, "https://env.example/check/")
	equal(t, reportOf(t, exitFailed, "a.yaml").Findings[0].URL, "https://env.example/check/rules/unknown-field/")
	equal(t, reportOf(t, exitFailed, "--site-url https://flag.example a.yaml").Findings[0].URL, "https://flag.example/rules/unknown-field/")
}

func TestFolders(t *testing.T) {
	enter(t, files{
		"jobs/b.yml": good, "jobs/a.yaml": good, "jobs/deep/c.JSON": `{"apiVersion": "v1", "kind": "Secret"}`,
		"jobs/Chart.yaml": "apiVersion: v2\nname: jobs\n", "jobs/notes.txt": rejected, "jobs/.git/x.yaml": rejected,
	})
	must(t, os.Symlink("jobs", "linked"))
	must(t, os.Symlink("..", "jobs/deep/loop"))
	for line, folder := range map[string]string{"jobs ./jobs/a.yaml linked": "jobs", "linked/": "linked", "linked": "linked", "jobs/deep/..": "jobs"} {
		got := reportOf(t, exitOK, line)
		var names []string
		for _, o := range got.Objects {
			names = append(names, filepath.ToSlash(o.File))
		}
		equal(t, strings.Join(names, " "), fmt.Sprintf("%[1]s/a.yaml %[1]s/b.yml %[1]s/deep/c.JSON", folder))
		equal(t, got.NotChecked[len(got.NotChecked)-1].File, filepath.Join(folder, "Chart.yaml"))
		equal(t, len(got.Findings), 0)
	}
}

func TestSavedFormsReadAlike(t *testing.T) {
	enter(t, nil)
	want := command(t, exitFailed, "-", rejected).stdout
	windows := strings.ReplaceAll(rejected, "\n", "\r\n")
	for _, text := range []string{windows, "\uFEFF" + rejected, utf16(t, windows, unicode.LittleEndian), utf16(t, rejected, unicode.BigEndian)} {
		equal(t, command(t, exitFailed, "-", text).stdout, want)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat("# padding\n", 1000)), nil }

func TestEndlessInputIsRefused(t *testing.T) {
	var stdout strings.Builder
	equal(t, run([]string{"--skip-unrelated", "-"}, endless{}, &stdout, &stdout), exitFailed)
	contains(t, stdout.String(), "larger than the limit")
	for _, args := range [][]string{{"--fix", "-"}, {"--link", "-"}, {"explain", "-"}} {
		equal(t, run(args, endless{}, &stdout, &stdout), exitUsage)
	}
}

func TestOldMakesAnUpdate(t *testing.T) {
	enter(t, files{"new.yaml": strings.Replace(good, "train:1.0", "train:2.0", 1)})
	got := command(t, exitFailed, "--old - new.yaml", good).stdout
	contains(t, got, "[replicated-jobs-immutable]", "train:1.0")
}

func TestSetSuppliesValues(t *testing.T) {
	enter(t, files{"a.yaml": strings.Replace(good, "512Mi", "${MEMORY}", 1)})
	equal(t, len(reportOf(t, exitOK, "--set MEMORY=1Gi --set OTHER=a,b=c a.yaml").Findings), 0)
	equal(t, reportOf(t, exitOK, "--set MEMORY=1m a.yaml").Findings[0].Rule, "memory-in-millibytes")
}

func TestReleasesAndGatesChangeTheAnswer(t *testing.T) {
	enter(t, files{
		"negative.yaml": strings.Replace(good, "name: worker\n", "name: worker\n    replicas: -1\n", 1),
		"gated.yaml":    good + "  failurePolicy:\n    maxRestarts: 1\n    rules:\n    - name: again\n      action: RestartJob\n",
	})
	equal(t, reportOf(t, exitFailed, "negative.yaml").Verdict, report.ChildrenFail)
	equal(t, reportOf(t, exitFailed, "--jobset-version v0.13 negative.yaml").Verdict, report.Rejected)
	contains(t, command(t, exitFailed, "gated.yaml", "").stdout, "--feature-gates RestartJob=true")
	command(t, exitOK, "--feature-gates RestartJob=true gated.yaml", "")
}

func TestQueuesInOneFileServeJobsInAnother(t *testing.T) {
	enter(t, files{"queues.yaml": queues, "fits.yaml": queued, "large.yaml": strings.Replace(queued, "512Mi", "2Gi", 1)})
	contains(t, command(t, exitOK, "-n vision queues.yaml fits.yaml", "").stdout,
		"JobSet train -> LocalQueue team -> ClusterQueue pool\n",
		"  worker   1     standard  memory    512Mi   1Gi      0           assigned\n")
	contains(t, command(t, exitFailed, "-n vision queues.yaml large.yaml", "").stdout, "= queues.yaml:14:", "never-admitted: ")
	command(t, exitOK, "-n other queues.yaml fits.yaml", "")
	equal(t, reportOf(t, exitFailed, "--complete -n other queues.yaml fits.yaml").Verdict, report.NeverAdmitted)
}

func TestLink(t *testing.T) {
	enter(t, files{"a.yaml": rejected, "old.yaml": good})
	want, err := validator.PlaygroundURL(validator.Request{
		Files: []validator.File{{Text: rejected}}, Old: []validator.File{{Text: good}},
		Complete: true, JobSetVersion: "v0.13", SiteURL: "https://example.org",
	})
	must(t, err)
	equal(t, command(t, exitOK, "--link --complete --jobset-version v0.13 --site-url https://example.org --old old.yaml a.yaml", "").stdout, want+"\n")
}

func TestRules(t *testing.T) {
	enter(t, nil)
	count := len(validator.Rules())
	equal(t, len(decode[[]validator.Rule](t, command(t, exitOK, "rules --output json", "").stdout)), count)
	equal(t, strings.Count(command(t, exitOK, "rules", "").stdout, "\n"), count+1)
	contains(t, command(t, exitOK, "rules fqdn-too-long", "").stdout,
		"fqdn-too-long (warning, at the apply stage)", "A cluster says: failed to construct FQDN", "/rules/fqdn-too-long/")
}

func TestExplain(t *testing.T) {
	const message = "Error creating: admission webhook \"vpod.kb.io\" denied the request: follower pod node\r\n  selector not set"
	enter(t, files{"event.txt": utf16(t, message, unicode.LittleEndian)})
	for _, line := range []string{"explain --output json -", "-o json explain event.txt", "explain -o json follower pod node selector not set"} {
		first := decode[map[string][]map[string]string](t, command(t, exitOK, line, message).stdout)["matches"][0]
		equal(t, first["rule"], "leader-not-scheduled")
		equal(t, first["url"], "http://localhost:8080/rules/leader-not-scheduled/")
	}
	contains(t, command(t, exitOK, "explain -", message).stdout, "Most likely: leader-not-scheduled\n", "Or: follower-selector-missing\n")
	contains(t, command(t, exitOK, "explain -", "the moon is full").stdout, "Unknown message")
	equal(t, command(t, exitOK, "explain -o json -", "the moon is full").stdout, "{\n  \"matches\": []\n}\n")
}

func TestEmptyOldInputIsListed(t *testing.T) {
	enter(t, files{"a.yaml": good})
	contains(t, command(t, exitOK, "--old - a.yaml", "").stdout, "\n  input: --old gave no manifest")
	equal(t, len(reportOf(t, exitOK, "a.yaml").NotChecked), 0)
}
