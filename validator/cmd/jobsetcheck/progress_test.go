package main

import (
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

func TestProgressShowsForALargeInputAndIsCleared(t *testing.T) {
	shown := func(text string) string {
		var terminal strings.Builder
		validateShowingProgress(validator.Request{Files: []validator.File{{Text: text}}}, &terminal)
		return terminal.String()
	}
	equal(t, shown(good), "")
	large := shown(strings.Repeat("---\n# "+strings.Repeat("x", 1<<20)+"\n", 5))
	contains(t, large, "Reading 5 MB: ")
	equal(t, strings.HasSuffix(large, "\r\x1b[K"), true)
}
