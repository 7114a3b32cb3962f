package engine

import (
	"fmt"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/parallel"
)

// each takes every object through the steps, on all cores.
func each(items []*item, steps ...func(*item)) {
	// A crash stays with its item, so nothing fails.
	_ = parallel.Do(len(items), func(i int) error {
		it := items[i]
		if it.Object == nil || it.crash != nil {
			return nil
		}
		defer func() { it.crash = recover() }()
		for _, step := range steps {
			step(it)
		}
		return nil
	})
}

func internalError(cause any) error {
	return fmt.Errorf("jobsetcheck itself failed (internal error: %v); please report this input", cause)
}
