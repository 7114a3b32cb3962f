// Package heap tunes the collector for a program that only runs checks.
package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Budget lets the heap grow by a percentage between collections, but only up to a budget of bytes. A check makes much
// short-lived garbage, so Go's default would collect often at first, and then let the heap double.
func Budget(percent int, bytes int64) {
	debug.SetGCPercent(percent)
	renew(bytes)
}

// renew runs again after each collection. The budget stays above what is in use, or the collector would never rest.
func renew(least int64) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(max(least, int64(live[0].Value.Uint64())*7/4))
	runtime.AddCleanup(new(*byte), renew, least)
}
