package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// budgetMemory has the collector run only near a budget. A check makes much short-lived
// garbage, so Go's default would collect often at first, and then let the heap double.
func budgetMemory() {
	debug.SetGCPercent(400)
	renewBudget(struct{}{})
}

// renewBudget runs again after each collection. The budget stays above what is in use, or the collector would never rest.
func renewBudget(struct{}) {
	const least = 240 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(max(least, int64(live[0].Value.Uint64())*7/4))
	runtime.AddCleanup(new(*byte), renewBudget, struct{}{})
}
