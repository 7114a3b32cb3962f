package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding/unicode"
)

func textOf(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	must(t, err)
	return string(text)
}

func TestFixKeepsTheFormOfAFile(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	for name, save := range map[string]func(string) string{
		"plain":      func(text string) string { return text },
		"no-end":     strings.TrimSpace,
		"crlf":       crlf,
		"mark":       func(text string) string { return "\uFEFF# 名前 😀\n" + text },
		"powershell": func(text string) string { return utf16(t, crlf(text), unicode.LittleEndian) },
		"big-endian": func(text string) string { return utf16(t, text, unicode.BigEndian) },
	} {
		t.Run(name, func(t *testing.T) {
			enter(t, files{"a.yaml": save(warned)})
			got := command(t, exitOK, "--fix --warnings-as-errors a.yaml", "")
			equal(t, got.stderr, "a.yaml: fixed 1 finding\n")
			equal(t, textOf(t, "a.yaml"), save(good))
			equal(t, command(t, exitOK, "--fix -", save(warned)).stdout, save(good))
		})
	}
}

func TestFixKeepsModeAndLinks(t *testing.T) {
	enter(t, files{"real/a.yaml": warned, "clean.yaml": good})
	must(t, os.Chmod("real/a.yaml", 0o640))
	must(t, os.Symlink("real/a.yaml", "link.yaml"))
	cleanBefore, err := os.Stat("clean.yaml")
	must(t, err)
	command(t, exitOK, "--fix link.yaml real clean.yaml", "")

	equal(t, textOf(t, "real/a.yaml"), good)
	target, err := os.Readlink("link.yaml")
	must(t, err)
	equal(t, target, "real/a.yaml")
	info, err := os.Stat("real/a.yaml")
	must(t, err)
	equal(t, info.Mode().Perm(), 0o640)
	entries, err := os.ReadDir("real")
	must(t, err)
	equal(t, len(entries), 1)
	cleanAfter, err := os.Stat("clean.yaml")
	must(t, err)
	equal(t, os.SameFile(cleanBefore, cleanAfter), true)
}

func TestFixGoesOnWhileOneFixUncoversAnother(t *testing.T) {
	enter(t, files{"a.yaml": strings.Replace(good, "name: train\n", "name: train\n  annotations:\n    kueue.k8s.io/queue-name: team\n", 1)})
	equal(t, command(t, exitOK, "--fix --warnings-as-errors a.yaml", "").stderr, "a.yaml: fixed 2 findings\n")
	contains(t, textOf(t, "a.yaml"), "  labels:\n    kueue.x-k8s.io/queue-name: team\n")
	equal(t, command(t, exitOK, "--fix a.yaml", "").stderr, "")
}

func TestFixLeavesChoicesAndOldFilesAlone(t *testing.T) {
	guess := strings.Replace(good, "name: train\n", "name: guess\n  labels:\n    kueue.x-k8s.io/queue: team\n", 1)
	enter(t, files{"a.yaml": guess, "old.yaml": warned})
	contains(t, command(t, exitFailed, "--fix --warnings-as-errors --old old.yaml a.yaml", "").stdout, "= fix: Change to kueue.x-k8s.io/queue-name")
	equal(t, textOf(t, "a.yaml"), guess)
	equal(t, textOf(t, "old.yaml"), warned)
}

func TestFixIsAFilterOnStandardInput(t *testing.T) {
	enter(t, nil)
	got := command(t, exitFailed, "--fix -", ingress)
	equal(t, got.stdout, ingress)
	contains(t, got.stderr, "not-checked: ")
}

func TestDiffChangesNothing(t *testing.T) {
	enter(t, files{"a.yaml": warned, "clean.yaml": good})
	for _, line := range []string{"--diff a.yaml clean.yaml", "--diff --fix a.yaml"} {
		got := command(t, exitOK, line, "")
		equal(t, got.stdout, udiff.Unified("a.yaml", "a.yaml", warned, good))
		contains(t, got.stdout, "-                  memory: 512m # enough\n+                  memory: 512Mi # enough\n")
		contains(t, got.stderr, "1 warning")
		equal(t, textOf(t, "a.yaml"), warned)
	}
	command(t, exitFailed, "--diff --warnings-as-errors a.yaml", "")
}

func TestFixLosesNoByteOfAnotherEncoding(t *testing.T) {
	const loneSurrogate = "\x00\xD8\n\x00"
	for encoding, text := range map[string]string{
		"UTF-8":  warned + "---\n# caf\xe9\n",
		"UTF-16": utf16(t, warned+"---\n# ", unicode.LittleEndian) + loneSurrogate,
	} {
		enter(t, files{"a.yaml": text})
		for _, line := range []string{"--fix a.yaml", "--diff a.yaml", "--fix -"} {
			got := command(t, exitFailed, "--warnings-as-errors "+line, text)
			contains(t, got.stderr, ": not fixed: it is not valid "+encoding)
			equal(t, textOf(t, "a.yaml"), text)
		}
		equal(t, command(t, exitFailed, "--warnings-as-errors --fix -", text).stdout, text)
	}
}

func TestNoFixOfAnOldFileIsPromised(t *testing.T) {
	enter(t, files{"a.yaml": good, "fenced.yaml": "```yaml\n" + good + "```\n"})
	contains(t, command(t, exitFailed, "fenced.yaml", "").stdout, "--fix applies it", "--fix can fix 1")
	equal(t, strings.Contains(command(t, exitFailed, "--old fenced.yaml a.yaml", "").stdout, "--fix"), false)
}

func TestFixMakesNothingWorse(t *testing.T) {
	badQueue := strings.Replace(good, "name: train\n", "name: train\n  annotations:\n    kueue.x-k8s.io/queue-name: Team A\n", 1)
	enter(t, files{"queue.yaml": badQueue, "slips.yaml": good + "  suspen: false\n  suspnd: true\n"})
	command(t, exitOK, "--fix queue.yaml", "")
	equal(t, textOf(t, "queue.yaml"), badQueue)
	command(t, exitFailed, "--fix slips.yaml", "")
	equal(t, strings.Count(textOf(t, "slips.yaml"), "suspend:"), 1)
}

func TestFixNeitherGuessesNorGrants(t *testing.T) {
	inPod := func(lines string) string {
		return strings.Replace(good, "            containers:\n", "            "+lines+"\n            containers:\n", 1)
	}
	inContainer := func(lines string) string { return good + "              " + lines + "\n" }
	for text, fixed := range map[string]string{
		inPod("hostIP: true"):                             "",
		inPod("hostIP: false"):                            "",
		inPod("hostNetwrk: true"):                         "",
		inPod("hostnetwork: true"):                        "",
		inPod(`hostPID: "true"`):                          "",
		inPod("serviceAccountNam: admin"):                 "",
		inPod("volums: [{name: a, hostPath: {path: /}}]"): "",
		inPod(`volumes: [{name: a, secret: {secretName: a, defaultMode: "0400"}}]`): "",
		inContainer("securityContxt: {privileged: true}"):                           "",
		inContainer("securityContext: {capabilities: {ad: [A]}}"):                   "",
		inContainer(`securityContext: {runAsUser: "0"}`):                            "",
		good + "  failurePolicy: {minRestarts: 1}\n":                                "",
		inPod("hostNetwrk: false"):                                                  inPod("hostNetwork: false"),
		inPod("node_selector: {a: b}"):                                              inPod("nodeSelector: {a: b}"),
		inPod("nodeSelcetor: {a: b}"):                                               inPod("nodeSelector: {a: b}"),
		inContainer(`securityContext: {runAsUser: "1000"}`):                         inContainer("securityContext: {runAsUser: 1000}"),
	} {
		if fixed != "" {
			equal(t, command(t, exitOK, "--fix -", text).stdout, fixed)
			continue
		}
		got := command(t, exitFailed, "--fix -", text)
		equal(t, got.stdout, text)
		contains(t, got.stderr, "= fix: ")
	}
}

var incomplete = strings.Replace(good, "        template:\n", "        parallelism: 2\n        template:\n", 1)

func TestFixWritesNothingIntoPatchesAndTemplates(t *testing.T) {
	contents := files{
		"kustomization.yaml": "patches: [{path: size.yaml}]\n", "size.yaml": incomplete, "marked/a.yaml": warned + "  $patch: merge\n",
		"chart/Chart.yaml": "name: a\n", "chart/templates/a.yaml": incomplete, "count.yaml": strings.Replace(incomplete, ": 2", ": ${N}", 1),
	}
	enter(t, contents)
	equal(t, strings.Contains(command(t, exitFailed, "--fix --set N=2 . size.yaml marked/a.yaml chart/templates/a.yaml", "").stdout, "--fix"), false)
	for name, text := range contents {
		equal(t, textOf(t, name), text)
	}
	contains(t, command(t, exitOK, "--fix -", incomplete).stdout, "completions: 2")
}

func TestFixLeavesReadOnlyFilesAndOldOnes(t *testing.T) {
	enter(t, files{"locked.yaml": warned, "both.yaml": warned})
	must(t, os.Chmod("locked.yaml", 0o444))
	must(t, os.Symlink("both.yaml", "link.yaml"))
	equal(t, command(t, exitOK, "--fix locked.yaml", "").stderr, "locked.yaml: not fixed: it is read-only\n")
	must(t, os.WriteFile("both.yaml", []byte(rejected), 0o644))
	equal(t, command(t, exitFailed, "--fix --old link.yaml ./both.yaml", "").stderr, "./both.yaml: not fixed: it is also given to --old\n")
	equal(t, textOf(t, "locked.yaml")+textOf(t, "both.yaml"), warned+rejected)
}

func TestDiffApplies(t *testing.T) {
	for _, names := range [][]string{{"a.yaml", "my job.yaml"}, {"a.yaml", "my jobs/deep/a b.yaml", "名前.yaml", "q\"\t.yaml"}} {
		for _, program := range [][]string{{"patch", "-p0"}, {"git", "apply"}} {
			for _, from := range []string{"relative", "absolute", "elsewhere"} {
				forms := []func(string) string{strings.TrimSpace, strings.NewReplacer("\n", "\r\n").Replace, func(s string) string { return "\uFEFF" + s }}
				contents, args := files{}, []string{"--diff"}
				for i, name := range names {
					contents[name] = forms[i%len(forms)](warned)
				}
				enter(t, contents)
				dir, err := os.Getwd()
				must(t, err)
				for _, name := range names {
					if from != "relative" {
						name = filepath.Join(dir, name)
					}
					args = append(args, name)
				}
				if from == "elsewhere" {
					t.Chdir(t.TempDir())
				}
				var diff, said strings.Builder
				equal(t, run(args, nil, &diff, &said), exitOK)
				equal(t, strings.Contains(said.String(), "Apply this diff in "), from == "elsewhere")
				apply := exec.Command(program[0], program[1:]...)
				apply.Dir, apply.Stdin = dir, strings.NewReader(diff.String())
				if out, err := apply.CombinedOutput(); err != nil {
					t.Fatalf("%s, %s: %v: %s\n%s", program[0], from, err, out, &diff)
				}
				for i, name := range names {
					equal(t, textOf(t, filepath.Join(dir, name)), forms[i%len(forms)](good))
				}
			}
		}
	}
}

func TestDiffSaysThatItCannotChangeUTF16(t *testing.T) {
	enter(t, files{"a.yaml": utf16(t, warned, unicode.LittleEndian)})
	got := command(t, exitOK, "--diff a.yaml", "")
	equal(t, got.stdout, "")
	contains(t, got.stderr, "a.yaml: not fixed: a diff cannot change a UTF-16 file")
}
