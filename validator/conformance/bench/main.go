// Command bench measures the page and the command line beside kubectl and kubeconform, in one run.
// "make bench" builds what it needs; docs/performance.md describes the method.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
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

	BytesBeforeVerdict, SlowManifest, SlowExample, SlowMessage, OpenExport, CheckWithExport, MemoryWithExport float64
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) (err error) {
	var programs plane.Programs
	if err := programs.AddFlags(); err != nil {
		return err
	}
	kubeconform := flag.String("kubeconform", "kubeconform", "the `program` to compare the command line with")
	exportTo := flag.String("write-exports", "", "only write the large exports, into this `folder`")
	toParse := flag.String("parse-yaml", "", "only parse this `file` with the YAML library")
	switch flag.Parse(); {
	case *exportTo != "":
		return writeExports(*exportTo)
	case *toParse != "":
		return parseYAML(*toParse)
	}

	dir, err := os.MkdirTemp("", "jobsetcheck-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	// A child's peak memory starts from its parent's, so this program never holds an export itself.
	if err := exec.CommandContext(ctx, os.Args[0], "-write-exports", dir).Run(); err != nil {
		return err
	}
	var f figures
	var faults [7]error
	f.dryRun, faults[0] = timeDryRun(ctx, programs)
	f.page, faults[1] = measureBrowser(ctx, filepath.Join(dir, "export.json"))
	f.one, faults[2] = compareCommands(ctx, dir, *kubeconform, 1, 21)
	f.many, faults[3] = compareCommands(ctx, dir, *kubeconform, 5000, 5)
	f.json, faults[4] = compareExport(ctx, filepath.Join(dir, "export.json"))
	f.yaml, faults[5] = compareExport(ctx, filepath.Join(dir, "export.yaml"))
	f.cohort, faults[6] = compare(3, func() (timing, error) { return timeCohort(largeCohort) }, func() (timing, error) { return timeCohort(smallCohort) })
	return errors.Join(f.print(), errors.Join(faults[:]...))
}

type figures struct {
	dryRun                        timing
	page                          browserFigures
	one, many, json, yaml, cohort comparison
}

func (f figures) print() error {
	page, dryRun, one, many := f.page, f.dryRun, f.one, f.many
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
	row("bytes before the first verdict", "", "", page.BytesBeforeVerdict/1e6, 5, " MB")
	ratio("an example at 20 Mbit/s", page.SlowExample, "a manifest", page.SlowManifest, 0.25)
	ratio("an #error= link at 20 Mbit/s", page.SlowMessage, "a manifest", page.SlowManifest, 0.25)
	ratio("first verdict", page.FirstVerdict, "fetch and compile", page.FetchAndCompile, 2)
	ratio("the same with the page's load", page.OpenLink, "fetch and compile", page.FetchAndCompile, 2)
	row("page without the engine", "", "", page.PageSize/1e3, 250, " KB")
	ratio("later check", page.LaterCheck, "kubectl --dry-run=server", dryRun.milliseconds, 0.1)
	row("longest task while typing (0: none over 50 ms)", "", "", page.LongestTask, 50, " ms")
	row("engine memory after 10,000 checks", megabytes(page.MemoryLate), "after 1,000: "+megabytes(page.MemoryEarly), page.MemoryLate/page.MemoryEarly,
		1.25, " times")
	ratio("command line, 1 JobSet", one.ours.milliseconds, "kubeconform", one.theirs.milliseconds, 1)
	ratio("command line, 5,000 JobSets", many.ours.milliseconds, "kubeconform", many.theirs.milliseconds, 1.5)
	row("its memory", "", "kubeconform "+megabytes(many.theirs.peakBytes), many.ours.peakBytes/1e6, 300, " MB")
	ratio("command line, 5,000 Nodes as JSON", f.json.ours.milliseconds, "Python's json", f.json.theirs.milliseconds, 3)
	row("its memory", "", "", f.json.ours.peakBytes/1e6, 400, " MB")
	ratio("command line, 5,000 Nodes as YAML", f.yaml.ours.milliseconds, "a bare parse", f.yaml.theirs.milliseconds, 1)
	row("its memory", "", "", f.yaml.ours.peakBytes/1e6, 400, " MB")
	ratio("the JSON on the page", page.OpenExport, "the command line", f.json.ours.milliseconds, 6)
	row("the engine's memory", "", "", page.MemoryWithExport/1e6, 1000, " MB")
	ratio("a later check with it open", page.CheckWithExport, "without it", page.LaterCheck, 2)
	ratio("a queue, of 6,400 in a cohort", f.cohort.ours.milliseconds, "of 64", f.cohort.theirs.milliseconds, 1.25)
	if _, err := table.Write([]byte(lines)); err != nil {
		return err
	}
	return table.Flush()
}

func measureBrowser(ctx context.Context, export string) (page browserFigures, err error) {
	command := exec.CommandContext(ctx, "npm", "--prefix", "web", "run", "--silent", "bench", export)
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err == nil {
		err = json.Unmarshal(out, &page)
	}
	return page, err
}
