//go:build integration

package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestNeovim(t *testing.T) {
	home := t.TempDir()
	must(t, exec.Command("go", "build", "-trimpath", "-o", filepath.Join(home, "jobsetcheck"), ".").Run())
	_, setUp, _ := strings.Cut(textOf(t, "../../../docs/editors.md"), "```lua\n")
	setUp, _, _ = strings.Cut(setUp, "```")
	job := strings.NewReplacer(
		"labels: {", "annotations: {note: 😀名前}\n  labels: {",
		"              resources:\n", "              env: [{value: \"😀 名前\", nmae: GREETING}]\n              resources:\n",
	).Replace(queued)
	enter(t, sound(files{
		"session.lua": setUp + textOf(t, "testdata/neovim.lua"), "jobs/訓練 1.yaml": strings.ReplaceAll(job, "\n", "\r\n"),
		".jobsetcheck.yaml": "exclude: [legacy/]\n", "legacy/bad.yaml": rejected,
		"queues/base/queues.yaml": strings.Replace(plainQueues, "{name: team}", "{annotations: {note: 😀名前}, name: team}", 1),
	}))
	limit, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	nvim := exec.CommandContext(limit, "nvim", "--clean", "--headless", "-n", "-l", "session.lua")
	nvim.Env = append(os.Environ(), "PATH="+home+string(os.PathListSeparator)+os.Getenv("PATH"), "XDG_STATE_HOME="+home)
	out, err := nvim.CombinedOutput()
	if err != nil || !strings.HasSuffix(strings.TrimSpace(string(out)), "the session ended") {
		t.Fatalf("%v:\n%s", err, out)
	}
}
