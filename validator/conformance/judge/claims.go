package judge

import (
	"slices"
	"sync"
)

// claims makes the cases that store objects under the same name take turns.
type claims struct{ locks sync.Map }

// hold waits for all the names, in one order so that no two holders wait for each other.
func (c *claims) hold(names []string) (release func()) {
	var held []*sync.Mutex
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		lock, _ := c.locks.LoadOrStore(name, new(sync.Mutex))
		held = append(held, lock.(*sync.Mutex))
		lock.(*sync.Mutex).Lock()
	}
	return func() {
		for _, lock := range held {
			lock.Unlock()
		}
	}
}
