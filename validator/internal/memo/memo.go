// Package memo works a value out once, however many goroutines ask for it at a time.
package memo

import "sync"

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
