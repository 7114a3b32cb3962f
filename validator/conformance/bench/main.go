// Command bench measures the page and the command line beside kubectl and kubeconform, in one run.
// "make bench" builds what it needs; docs/performance.md describes the method.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"text/tabwriter"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
)

// Paths are relative to the repository's root.
const (
	sampleFile = "validator/testdata/speed/jobset.yaml"
	ourProgram = "bin/jobsetcheck"
)

// browserFigures is what web/bench prints. Times are in milliseconds, and sizes in bytes.
type browserFigures struct {
	EngineSize, PageSize, FetchAndCompile, FirstVerdict, OpenLink, LaterCheck, LongestTask, MemoryEarly, MemoryLate float64
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	var programs plane.Programs
	if err := programs.AddFlags(); err != nil {
		return err
	}
	kubeconform := flag.String("kubeconform", "kubeconform", "the `program` to compare the command line with")
	flag.Parse()

	dryRun, err := timeDryRun(ctx, programs)
	if err != nil {
		return err
	}
	page, err := measureBrowser(ctx)
	if err != nil {
		return err
	}
	one, err := compareCommands(ctx, *kubeconform, 1, 21)
	if err != nil {
		return err
	}
	many, err := compareCommands(ctx, *kubeconform, 5000, 5)
	if err != nil {
		return err
	}

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	lines := "figure\tours\tbeside\tvalue\ttarget\t\n"
	row := func(name, ours, beside string, value, target float64, unit string) {
		verdict := "met"
		if value > target {
			verdict = "MISSED"
		}
		lines += fmt.Sprintf("%s\t%s\t%s\t%.3g%s\t%g%s\t%s\n", name, ours, beside, value, unit, target, unit, verdict)
	}
	ratio := func(name string, ours float64, other string, theirs, target float64) {
		row(name, fmt.Sprintf("%.1f ms", ours), fmt.Sprintf("%s %.1f ms", other, theirs), ours/theirs, target, " times")
	}
	megabytes := func(bytes float64) string { return fmt.Sprintf("%.0f MB", bytes/1e6) }
	row("engine as downloaded", "", "", page.EngineSize/1e6, 8, " MB")
	ratio("first verdict", page.FirstVerdict, "fetch and compile", page.FetchAndCompile, 2)
	ratio("the same with the page's load", page.OpenLink, "fetch and compile", page.FetchAndCompile, 2)
	row("page without the engine", "", "", page.PageSize/1e3, 250, " KB")
	ratio("later check", page.LaterCheck, "kubectl --dry-run=server", dryRun.milliseconds, 0.1)
	row("longest task while typing (0: none over 50 ms)", "", "", page.LongestTask, 50, " ms")
	row("engine memory after 10,000 checks", megabytes(page.MemoryLate), "after 1,000: "+megabytes(page.MemoryEarly), page.MemoryLate/page.MemoryEarly,
		1.25, " times")
	ratio("command line, 1 JobSet", one.ours.milliseconds, "kubeconform", one.theirs.milliseconds, 1)
	ratio("command line, 5,000 JobSets", many.ours.milliseconds, "kubeconform", many.theirs.milliseconds, 3)
	row("its memory", "", "kubeconform "+megabytes(many.theirs.peakBytes), many.ours.peakBytes/1e6, 300, " MB")
	if _, err := table.Write([]byte(lines)); err != nil {
		return err
	}
	return table.Flush()
}

func measureBrowser(ctx context.Context) (figures browserFigures, err error) {
	command := exec.CommandContext(ctx, "npm", "--prefix", "web", "run", "--silent", "bench")
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err == nil {
		err = json.Unmarshal(out, &figures)
	}
	return figures, err
}
