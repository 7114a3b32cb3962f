// Package memo works a value out once, however many goroutines ask for it at a time.
package memo

import (
	"sync"
	"sync/atomic"
)

// Map holds one value for each key. Its zero value is ready to use.
type Map[K comparable, V any] struct{ values sync.Map }

// Get returns the key's value, which the first caller computes.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	once, ok := m.values.Load(key)
	if !ok {
		once, _ = m.values.LoadOrStore(key, sync.OnceValue(compute))
	}
	return once.(func() V)()
}

// mostRecent is how many values a Recent holds.
const mostRecent = 256

// Recent is a Map that starts afresh when it is full, for values that outlive one check while their keys keep changing.
type Recent[K comparable, V any] struct {
	known Map[K, V]
	size  atomic.Int32
}

// Get returns the key's value, and computes it unless that was done of late.
func (r *Recent[K, V]) Get(key K, compute func() V) V {
	return r.known.Get(key, func() V {
		if r.size.Add(1)%mostRecent == 0 {
			r.known.values.Clear()
		}
		return compute()
	})
}
