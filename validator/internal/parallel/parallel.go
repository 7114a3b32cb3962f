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
	cores := runtime.GOMAXPROCS(0)
	if cores == 1 || n <= 1 {
		return batch(0, n, work)
	}
	var group errgroup.Group
	group.SetLimit(cores)
	size := 1 + n/(batchesPerCore*cores)
	for from := 0; from < n; from += size {
		group.Go(func() error { return batch(from, min(n, from+size), work) })
	}
	return group.Wait()
}

func batch(from, to int, work func(i int) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	for i := from; i < to && err == nil; i++ {
		err = work(i)
	}
	return err
}
