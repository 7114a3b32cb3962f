package explain

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

var matcher = New([]Rule{
	{ID: "job-invalid", Explains: []string{`job "*" creation failed with error: Job.batch "*" is invalid`}},
	{ID: "selector", Explains: []string{"follower pod node selector not set"}},
	{ID: "leader-not-scheduled", Explains: []string{"leader pod not yet scheduled", "follower pod node selector not set"}},
	{ID: "completions", Explains: []string{"spec.completions: Required value: when completion mode is Indexed"}},
	{ID: "immutable", Explains: []string{"spec.replicatedJobs: Invalid value: *: field is immutable"}},
	{ID: "quota", Explains: []string{`couldn't assign flavors to pod set *: insufficient quota for * > maximum capacity`}},
	{ID: "duplicate", Explains: []string{`Duplicate value: {"mountPath":*}`}},
	{ID: "empty", Explains: []string{"*", ""}},
})

const (
	noCompletions = `job "a-w-0" creation failed with error: Job.batch "a-w-0" is invalid: spec.completions: Required value: when completion mode is Indexed`
	overQuota     = `couldn't assign flavors to pod set w: insufficient quota for cpu in flavor f, request (3) > maximum capacity (2)`
)

func logLine(message string) string {
	line, _ := json.Marshal(map[string]string{"level": "error", "error": message})
	return string(line)
}

func wrapped(message, lineBreak string) string {
	var lines []string
	for chunk := range slices.Chunk([]rune(message), 17) {
		lines = append(lines, string(chunk))
	}
	return strings.Join(lines, lineBreak)
}

func TestMatch(t *testing.T) {
	script := strings.Repeat("x", 200) + " follower pod node selector not set"
	for message, want := range map[string][]string{
		noCompletions:                              {"completions", "job-invalid"},
		"follower pod node selector not set":       {"leader-not-scheduled", "selector"},
		`[1]: Duplicate value: {"mountPath":"/x"}`: {"duplicate"},
		`spec.replicatedJobs: Invalid value: [{"args":["` + script + `"]}]: field is immutable`:                {"immutable"},
		`spec.replicatedJobs: Invalid value: []v1alpha2.Job{Args:"` + script + `"}: field is immutable`:        {"immutable"},
		`spec.replicatedJobs: Invalid value: [{"args":["{` + strings.Repeat("x", 200) + `: field is immutable`: {"immutable"},
		"when completion mode is Indexed": {"completions"},
		"insufficient quota for cpu":      {"quota"},
		"is invalid":                      nil,
		"":                                nil,
		"The connection to the server was refused":                                               nil,
		`The Deployment "web" is invalid: spec.selector: Invalid value: "x": field is immutable`: nil,
	} {
		if got := matcher.Match(message); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", message, got, want)
		}
	}
}

func TestMatchSurvivesTheWayAMessageTravels(t *testing.T) {
	for _, message := range []string{noCompletions, overQuota} {
		for way, text := range map[string]string{
			"wrapped":           wrapped(message, "\r\n    "),
			"in a box":          wrapped(message, " │\n│ "),
			"in a JSON log":     logLine(message),
			"escaped twice":     logLine(logLine(wrapped(message, "\n"))),
			"in YAML":           "message: '" + strings.ReplaceAll(message, "'", "''") + "'",
			"with curly quotes": strings.NewReplacer(`"`, "”", "'", "’", " ", "\u00a0").Replace(message),
			"coloured":          strings.ReplaceAll(message, ":", "\x1b[1;31m:\x1b[0m"),
			"in capitals":       strings.ToUpper(message),
			"after a long log":  strings.Repeat("Reconciling JobSet\n", 100_000) + message,
			"before a long log": message + strings.Repeat("Reconciling JobSet\n", 100_000),
		} {
			if got, want := matcher.Match(text), matcher.Match(message); len(want) == 0 || !slices.Equal(got, want) {
				t.Errorf("%s: got %v, want %v", way, got, want)
			}
		}
	}
}

func TestIsMessage(t *testing.T) {
	const event = "apiVersion: v1\nkind: Event\ninvolvedObject:\n  kind: Job\nmessage: something odd\n"
	workload := "apiVersion: kueue.x-k8s.io/v1beta2\nkind: Workload\nstatus:\n  conditions:\n  - message: \"" + overQuota + "\"\n"
	for _, text := range []string{
		noCompletions, logLine(noCompletions), "```\n" + overQuota + "\n```", "\uFEFF\r\n" + overQuota,
		"0/3 nodes are available: 3 Insufficient cpu.", "error: no objects passed to apply",
		"Error from server (Forbidden): error when applying patch:\n{\"metadata\":{\"annotations\":{\"a\":\"{\\\"kind\\\":1}\"}}}\nto:",
		"Name:  w\nAPI Version:  kueue.x-k8s.io/v1beta2\nKind:  Workload\nStatus:\n  Message:  " + overQuota,
		event, event + "---\n" + workload, workload,
		`{"apiVersion": "v1", "kind": "List", "items": [{"kind": "Event"}]}`,
	} {
		if !matcher.IsMessage(text) {
			t.Errorf("not taken for a message: %q", text)
		}
	}
	for _, text := range []string{
		"", " \n", "apiVer", "apiVersion: jobset", "# " + noCompletions + "\n", "# " + noCompletions + "\nkind: JobSet\n",
		"spec:\n  args: [echo, error]\n", "{{- if .Values.enabled }}\nspec: {}\n", "kind: JobSet\n\tbroken: [",
		"errorPolicy:\n  a: b\n", "name: failed-job\n",
		`{"metadata": {"name": "error"}, "kind": "JobSet"}`, "{apiVersion: v1, kind: Pod}",
		workload + "---\nkind: ClusterQueue\n", "kind: Workload\nstatus:\n  conditions:\n  - message: admitted\n",
		"kind: List\nitems:\n- kind: Event\n- kind: JobSet\n",
	} {
		if matcher.IsMessage(text) {
			t.Errorf("taken for a message: %q", text)
		}
	}
}

func FuzzMessage(f *testing.F) {
	for _, seed := range []string{noCompletions, logLine(overQuota), `value: [{\u00`, `value:[]{`, "value:]}\\", "kind: Event\n---\n&a [*a]", "\xff\x1b["} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, message string) {
		ids := matcher.Match(message)
		if len(ids) > mostMatches || len(slices.Compact(slices.Sorted(slices.Values(ids)))) != len(ids) {
			t.Errorf("matches %v", ids)
		}
		matcher.IsMessage(message)
		// What comes later never hides a message.
		if got := matcher.Match(noCompletions + "\n" + message); !slices.Contains(got, "completions") {
			t.Errorf("after a known message, it matches only %v", got)
		}
	})
}

func FuzzPattern(f *testing.F) {
	f.Add(`job "*" failed: *`, "train")
	f.Add("**", "")
	f.Add("é*\xff", "'")
	f.Fuzz(func(t *testing.T, pattern, filler string) {
		m := New([]Rule{{ID: "a", Explains: []string{pattern}}})
		message := strings.ReplaceAll(pattern, "*", " "+filler+" ")
		// An escape or a dump may swallow a part of the pattern.
		if got := m.Match(message); len(got) != len(m) && !strings.ContainsAny(message, "\\{\x1b") {
			t.Errorf("%q does not match %q", pattern, message)
		}
	})
}
