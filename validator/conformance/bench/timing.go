package main

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

type timing struct{ milliseconds, peakBytes float64 }

// timed runs a command that must succeed.
func timed(command *exec.Cmd) (timing, error) {
	start := time.Now()
	if out, err := command.CombinedOutput(); err != nil {
		return timing{}, fmt.Errorf("%s: %w\n%.2000s", command, err, out)
	}
	elapsed := time.Since(start)
	// Linux counts in kibibytes.
	peak := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10
	return timing{elapsed.Seconds() * 1000, float64(peak)}, nil
}

type comparison struct{ ours, theirs timing }

// compare takes turns, so that a busy moment of the machine slows both.
func compare(runs int, timeOurs, timeTheirs func() (timing, error)) (result comparison, err error) {
	ours, theirs := make([]timing, runs), make([]timing, runs)
	for i := range runs {
		if ours[i], err = timeOurs(); err != nil {
			return result, err
		}
		if theirs[i], err = timeTheirs(); err != nil {
			return result, err
		}
	}
	return comparison{median(ours), median(theirs)}, nil
}

func median(timings []timing) timing {
	slices.SortFunc(timings, func(a, b timing) int { return cmp.Compare(a.milliseconds, b.milliseconds) })
	return timings[len(timings)/2]
}

// timeDryRun times kubectl against a control plane of its own, which it stops before anything else is timed.
func timeDryRun(ctx context.Context, programs plane.Programs) (timing, error) {
	defaults, err := release.Choose(nil, nil)
	if err != nil {
		return timing{}, err
	}
	cluster, err := plane.Start(ctx, programs, defaults)
	if err != nil {
		return timing{}, err
	}
	defer cluster.Stop()
	if err := cluster.Run(ctx, plane.Settings{}, ""); err != nil {
		return timing{}, err
	}
	timings := make([]timing, 21)
	for i := range timings {
		command, err := cluster.Kubectl(ctx, "default", "apply", "--dry-run=server", "-f", sampleFile)
		if err != nil {
			return timing{}, err
		}
		// The harness turns kubectl's garbage collector off; users do not.
		command.Env = append(command.Env, "GOGC=")
		if timings[i], err = timed(command); err != nil {
			return timing{}, err
		}
	}
	return median(timings), nil
}
