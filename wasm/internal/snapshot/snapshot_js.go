// Package snapshot lets the build run the module's start once, and ship the memory that results.
// The other half is web/tools/engine/snapshot.ts.
package snapshot

import (
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall/js"
	"time"
)

// heldGlobals are the JavaScript values that package initialisers keep, in the order in which they fetch them.
// Go's memory holds only their numbers, which wasm_exec.js gives out in order, so fetching them again makes
// the numbers good in a browser. The build fails if this list is out of date.
var heldGlobals = []string{
	"Object", "Array", "process", "path", "fs", "fs.constants", "Uint8Array", "Reflect", "Reflect.get",
	"IDBTransaction", "IDBObjectStore", "IDBKeyRange", "IDBRequest", "IDBIndex",
}

// held keeps the numbers from being given out again.
var held []js.Value

// After runs prepare during the build, and returns when the shipped module is started. So prepare must keep
// no JavaScript value, time or random number. Outside the build, After does nothing.
func After(prepare func()) {
	if os.Getenv("SNAPSHOT") == "" {
		return
	}
	// Collecting often leaves little garbage to ship.
	usual := debug.SetGCPercent(10)
	prepare()
	debug.SetGCPercent(usual)
	runtime.GC()
	// The build's clock stands still.
	time.Sleep(time.Second)
	for _, name := range heldGlobals {
		value := js.Global()
		for part := range strings.SplitSeq(name, ".") {
			value = value.Get(part)
			held = append(held, value)
		}
	}
}
