package engine

import (
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// each takes every object through the steps, on all cores.
func each(items []*item, steps ...func(*item)) {
	// A crash stays with its item, so nothing fails.
	_ = parallel(len(items), func(i int) error {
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

// parallel hands out the work in batches: a new goroutine for each small piece would have to grow its stack each time.
func parallel(n int, work func(i int) error) error {
	const batchesPerCore = 16
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	size := 1 + n/(batchesPerCore*runtime.GOMAXPROCS(0))
	for from := 0; from < n; from += size {
		group.Go(func() error {
			for i := from; i < min(n, from+size); i++ {
				if err := work(i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

func internalError(cause any) error {
	return fmt.Errorf("jobsetcheck itself failed (internal error: %v); please report this input", cause)
}
