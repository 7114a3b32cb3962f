package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/conformance/recorder"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// exports is how many of the generated queue set-ups are exported.
const exports = 20

var exportCommand = regexp.MustCompile(`(?m)^kubectl (get [^>|\n]*-o yaml)`)

// export tests the ways to read a cluster: the manual's kubectl command, and jobsetcheck's export and why as a plugin of kubectl.
func (s *runner) export(ctx context.Context, suite recording.Suite) error {
	if suite.Name != "queues" {
		return nil
	}
	args, err := documentedExport(filepath.Join(s.root, "docs", "why.md"))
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
	misses := s.installPlugin(ctx)
	for _, r := range recorded[:exports] {
		err := s.recorder.Hold(ctx, r.Case, func(held recorder.Held) error {
			return errors.Join(checkExport(ctx, r, held, args...), checkExport(ctx, r, held, "jobsetcheck", "export"), checkWhy(ctx, r, held))
		})
		if err != nil {
			misses = errors.Join(misses, fmt.Errorf("queues/%s: %w", r.Name, err))
		}
	}
	log.Printf("read %d queue set-ups with kubectl get, export and why", exports)
	return misses
}

// installPlugin builds the command line under the name that kubectl looks for, and puts both on the PATH.
func (s *runner) installPlugin(ctx context.Context) error {
	folder, err := filepath.Abs(filepath.Join(s.root, "bin"))
	if err != nil {
		return err
	}
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-o", filepath.Join(folder, "kubectl-jobsetcheck"), "./validator/cmd/jobsetcheck")
	build.Dir, build.Stderr = s.root, os.Stderr
	path := strings.Join([]string{folder, filepath.Join(s.programs.Kubernetes, "bin"), os.Getenv("PATH")}, string(filepath.ListSeparator))
	return errors.Join(build.Run(), os.Setenv("PATH", path))
}

// checkExport requires that with what a command prints, the engine says what Kueue did.
func checkExport(ctx context.Context, r recording.Recorded, held recorder.Held, args ...string) error {
	printed, err := held.Kubectl(ctx, args...)
	if err != nil {
		return err
	}
	r.Request.Files = append([]validator.File{{Name: "queues.yaml", Text: printed}}, held.Jobs...)
	if c := recording.Compare(r); c.Difference() != "" {
		return fmt.Errorf("with kubectl %s, %s", args[0], c)
	}
	return nil
}

// checkWhy requires Kueue's answer for an admin, and for a member of the namespace no false error and a word on what is missing.
func checkWhy(ctx context.Context, r recording.Recorded, held recorder.Held) error {
	job, err := held.Submit(ctx)
	if err != nil {
		return err
	}
	for _, flags := range [][]string{nil, {"--as", recorder.Member}} {
		answer, err := held.Kubectl(ctx, append([]string{"jobsetcheck", "why", job}, flags...)...)
		if err != nil {
			return err
		}
		headline, _, _ := strings.Cut(answer, "\n")
		stuck, partial := strings.Contains(headline, string(report.NeverAdmitted)), strings.Contains(answer, "Could not read")
		wrong := stuck != (r.Entry.Verdict == report.NeverAdmitted) && (stuck || !partial)
		if wrong || partial != (flags != nil) || strings.Count(answer, "\n") > 10 {
			return fmt.Errorf("the cluster says %s, and why %v:\n%s", r.Entry.Verdict, flags, answer)
		}
	}
	return nil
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
