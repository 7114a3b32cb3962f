package main

import (
	"runtime/debug"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

// budgetMemory has the collector run only near a budget that grows with the input. A check makes much
// short-lived garbage, so Go's default would collect often at first, and then let the heap double.
func budgetMemory(files []validator.File) {
	const least, perInputByte = 240 << 20, 30
	var budget int64
	for _, file := range files {
		budget += perInputByte * int64(len(file.Text))
	}
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(max(least, budget))
}
