package advice

import (
	"slices"
	"sync"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// key is a label or annotation with the project that reads it.
type key struct {
	workload.Key
	reader string
}

var allKeys = sync.OnceValue(func() []key {
	var keys []key
	for _, k := range jobset.Keys {
		keys = append(keys, key{k, "JobSet"})
	}
	for _, k := range kueue.Keys {
		keys = append(keys, key{k, "Kueue"})
	}
	return keys
})

func findKey(name string) (key, bool) {
	i := slices.IndexFunc(allKeys(), func(k key) bool { return k.Name == name })
	if i < 0 {
		return key{}, false
	}
	return allKeys()[i], true
}
