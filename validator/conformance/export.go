package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
)

// exports is how many of the generated queue set-ups are exported.
const exports = 20

var exportCommand = regexp.MustCompile(`(?m)^kubectl (get [^>|\n]*-o yaml)`)

// export tests the manual's command for exporting a queue set-up: with its output, the engine must say what Kueue did.
func (s *runner) export(ctx context.Context, suite recording.Suite) error {
	if suite.Name != "queues" {
		return nil
	}
	args, err := documentedExport(filepath.Join(s.root, "docs", "queues.md"))
	if err != nil {
		return err
	}
	recorded, _, err := suite.Load()
	if err != nil {
		return err
	}
	recorded = slices.DeleteFunc(recorded, func(r recording.Recorded) bool { return recording.Compare(r).Difference() != "" })
	if len(recorded) < exports {
		return errors.New("too few queue set-ups are recorded to test the export with")
	}
	if err := s.start(ctx, recorded[0].Case); err != nil {
		return err
	}
	var misses error
	for _, r := range recorded[:exports] {
		if r.Request.Files, err = s.recorder.Export(ctx, r.Case, args); err != nil {
			return err
		}
		if c := recording.Compare(r); c.Difference() != "" {
			misses = errors.Join(misses, fmt.Errorf("queues/%s: with the export the engine says %s, the cluster %s: %v",
				r.Name, c.Verdict(), r.Entry.Verdict, c.Errors()))
		}
	}
	log.Printf("exported %d queue set-ups with: kubectl %s", exports, strings.Join(args, " "))
	return misses
}

func documentedExport(page string) ([]string, error) {
	text, err := os.ReadFile(page)
	if err != nil {
		return nil, err
	}
	match := exportCommand.FindStringSubmatch(strings.ReplaceAll(string(text), "\\\n", ""))
	if match == nil {
		return nil, fmt.Errorf("%s has no line \"kubectl get ... -o yaml\"", page)
	}
	return strings.Fields(match[1]), nil
}
