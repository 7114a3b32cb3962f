package queueing

import (
	"encoding/json"
	"sync"

	corev1 "k8s.io/api/core/v1"
)

// cache works each value out once for an input, however many subjects ask for it at a time.
type cache[K comparable, V any] struct{ values sync.Map }

func (c *cache[K, V]) get(key K, compute func() V) V {
	once, ok := c.values.Load(key)
	if !ok {
		once, _ = c.values.LoadOrStore(key, sync.OnceValue(compute))
	}
	return once.(func() V)()
}

// shapeOf is a key that is the same for Pods that the same Nodes suit, and that agree in more.
// Jobs come in few shapes, so with it many jobs need not each go through every Node.
func shapeOf(spec *corev1.PodSpec, more ...any) string {
	key, err := json.Marshal([]any{spec.NodeSelector, spec.Affinity, spec.Tolerations, more})
	if err != nil {
		panic(err)
	}
	return string(key)
}
