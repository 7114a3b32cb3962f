package heap

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

func TestBudgetStaysAboveWhatIsInUse(t *testing.T) {
	Budget(400, 20<<20)
	inUse := make([]byte, 40<<20)
	for deadline := time.Now().Add(time.Minute); debug.SetMemoryLimit(-1) <= int64(len(inUse)); runtime.GC() {
		if time.Now().After(deadline) {
			t.Fatal("the budget never rose")
		}
	}
	runtime.KeepAlive(inUse)
}
