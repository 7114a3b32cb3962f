package main

import (
	"strings"
	"testing"
)

func TestLinkLeavesOutSecretsUnlessAsked(t *testing.T) {
	enter(t, files{"a.yaml": "a: ${COUNT} $HF_TOKEN\n"})
	const line = "--link --set COUNT=3 --set HF_TOKEN=hunter2 --set UNUSED=stray a.yaml"
	got := command(t, exitOK, line, "")
	contains(t, got.stdout, "set=COUNT%3D3")
	contains(t, got.stderr, "carries the values of: COUNT.", "looks like a secret: HF_TOKEN.")
	equal(t, strings.Contains(got.stdout+got.stderr, "hunter2") || strings.Contains(got.stdout, "stray"), false)
	contains(t, command(t, exitOK, "--link-secrets "+line, "").stdout, "set=HF_TOKEN%3Dhunter2")
}
