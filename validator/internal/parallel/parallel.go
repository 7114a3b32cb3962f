// Package parallel spreads work over all cores.
package parallel

import (
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Do calls work for each number below n. It returns the first error, and takes a panic for one.
// It hands out the work in batches: a new goroutine for each small piece would have to grow its stack each time.
func Do(n int, work func(i int) error) error {
	const batchesPerCore = 16
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	size := 1 + n/(batchesPerCore*runtime.GOMAXPROCS(0))
	for from := 0; from < n; from += size {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("%v", cause)
				}
			}()
			for i := from; i < min(n, from+size) && err == nil; i++ {
				err = work(i)
			}
			return err
		})
	}
	return group.Wait()
}
