package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// good is the engine's plainest JobSet, with a line for the fixes to work on.
var good = func() string {
	plain, err := os.ReadFile("../../testdata/plain.yaml")
	if err != nil {
		panic(err)
	}
	return string(plain) + "              resources:\n                requests:\n                  memory: 512Mi # enough\n"
}()

const ingress = "apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata:\n  name: web\n"

var (
	rejected = good + "  suspnd: true\n"
	warned   = strings.Replace(good, "512Mi", "512m", 1)
)

type files map[string]string

// enter makes the files in an empty folder, and works there.
func enter(t *testing.T, contents files) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv(siteURLVariable, "")
	t.Setenv(stepSummaryVariable, "")
	for name, text := range contents {
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(t, os.WriteFile(name, []byte(text), 0o644))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type outcome struct{ stdout, stderr string }

// command runs a command line, whose words hold no spaces, and requires an exit code.
func command(t *testing.T, code int, line, stdin string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	if got := run(strings.Fields(line), strings.NewReader(stdin), &stdout, &stderr); got != code {
		t.Fatalf("jobsetcheck %s: exit %d, want %d\n%s%s", line, got, code, &stdout, &stderr)
	}
	return outcome{stdout.String(), stderr.String()}
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	must(t, json.Unmarshal([]byte(text), &value))
	return value
}

func reportOf(t *testing.T, code int, line string) report.Report {
	t.Helper()
	return decode[report.Report](t, command(t, code, "--output json "+line, "").stdout)
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%v\nwant:\n%v", got, want)
	}
}

func TestWrongUsageExitsWithTwo(t *testing.T) {
	enter(t, files{"a.yaml": good})
	for line, want := range map[string]string{
		"":                                   "name a file",
		"missing.yaml":                       "cannot read missing.yaml",
		"--old missing.yaml a.yaml":          "cannot read missing.yaml",
		"--old - -":                          "only once",
		"--bogus a.yaml":                     "unknown flag: --bogus; see jobsetcheck --help",
		"-o yaml a.yaml":                     "text, json, sarif, junit or github",
		"--color red a.yaml":                 "auto, always or never",
		"--jobset-version v0.9 a.yaml":       "Choose v0.10, the nearest",
		"--kueue-version v0.1 a.yaml":        "or none",
		"--feature-gates RestartJob a.yaml":  "NAME=true or NAME=false",
		"--feature-gates RestartJb=1 a.yaml": "did you mean RestartJob",
		"--ignore unknown-feild a.yaml":      "did you mean unknown-field",
		"--set NAME a.yaml":                  "NAME=value",
		"-n Team a.yaml":                     "not a namespace's name",
		"--site-url example.org a.yaml":      "an address such as",
		"--link --fix a.yaml":                "cannot go with",
		"--link -o json a.yaml":              "cannot go with",
		"explain":                            "give the message",
		"explain missing.txt":                "cannot read missing.txt",
		"explain .":                          "it is a folder",
		"explain -o sarif -":                 "text or json",
		"rules unknown-feild":                "did you mean unknown-field",
	} {
		got := command(t, exitUsage, line, "")
		contains(t, got.stderr, "jobsetcheck: ", want)
		equal(t, got.stdout, "")
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, os.ErrClosed }

func TestLostOutputIsNotSuccess(t *testing.T) {
	for _, format := range []string{"text", "json", "sarif", "junit", "github"} {
		equal(t, run([]string{"-o", format, "-"}, strings.NewReader(good), fullDisk{}, &strings.Builder{}), exitUsage)
	}
}

func TestGitHubGetsAStepSummary(t *testing.T) {
	enter(t, files{"a.yaml": rejected, "summary.md": "An earlier step.\n"})
	t.Setenv(stepSummaryVariable, "summary.md")
	command(t, exitFailed, "-o github a.yaml", "")
	contains(t, textOf(t, "summary.md"), "An earlier step.\n### jobsetcheck: rejected\n", "[unknown-field](")
}

func TestVersion(t *testing.T) {
	contains(t, command(t, exitOK, "--version", "").stdout, "jobsetcheck ")
	version = "v1.2.3"
	t.Cleanup(func() { version = "" })
	equal(t, command(t, exitOK, "--version", "").stdout, "jobsetcheck v1.2.3\n")
}

func TestCompletion(t *testing.T) {
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		contains(t, command(t, exitOK, "completion "+shell, "").stdout, "jobsetcheck", "__complete")
	}
	for line, want := range map[string]string{
		"--output s":                       "sarif\t",
		"--kueue-version n":                "none\n",
		"--jobset-version v":               "v0.13\n",
		"--ignore fqdn-too-long,unknown-f": "fqdn-too-long,unknown-field\t",
		"--feature-gates Restart":          "RestartJob=true\t",
		"rules unknown-f":                  "unknown-field\t",
		"a.yaml b":                         "yaml\nyml\njson\n",
	} {
		contains(t, command(t, exitOK, "__complete "+line, "").stdout, want)
	}
}

func TestDocsNameEveryFlag(t *testing.T) {
	docs, err := os.ReadFile("../../../docs/command-line.md")
	must(t, err)
	for word := range strings.FieldsSeq(checkCommand().Flags().FlagUsages()) {
		if strings.HasPrefix(word, "--") && !strings.Contains(string(docs), "`"+strings.TrimSuffix(word, ",")) {
			t.Errorf("docs/command-line.md does not name %s", word)
		}
	}
}
