package recorder

import (
	"slices"
	"sync"
)

// nameLocks makes the cases that store objects under the same name take turns.
type nameLocks struct {
	byName     sync.Map
	everything sync.RWMutex
}

// hold waits for all the names, in one order so that no two holders wait for each other.
func (l *nameLocks) hold(names []string) (release func()) {
	l.everything.RLock()
	var held []*sync.Mutex
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		lock, _ := l.byName.LoadOrStore(name, new(sync.Mutex))
		held = append(held, lock.(*sync.Mutex))
		lock.(*sync.Mutex).Lock()
	}
	return func() {
		for _, lock := range held {
			lock.Unlock()
		}
		l.everything.RUnlock()
	}
}

// holdAll waits until no other case holds a name.
func (l *nameLocks) holdAll() (release func()) {
	l.everything.Lock()
	return l.everything.Unlock
}
