package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/output"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/source"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// mostRounds stops fixes that undo each other. One fix can uncover another, and
// a report holds a limited number of findings, so a large input needs several rounds.
const mostRounds = 100

// fixAll applies the safe fixes until none is left. It returns the run for the fixed
// texts, and how many fixes each file took. It says which files it must leave as they are.
func fixAll(cmd *cobra.Command, in input, run output.Run, obstacle func(source.File) error) (output.Run, []int, error) {
	run.Request.Files = slices.Clone(run.Request.Files)
	counts := make([]int, len(run.Request.Files))
	left := make([]bool, len(in.files))
	for range mostRounds {
		fixes, changed := safeFixes(run.Findings), false
		for i, file := range run.Request.Files {
			if len(fixes[file.Name]) == 0 || left[i] {
				continue
			}
			if err := cmp.Or(in.obstacle(in.files[i]), obstacle(in.files[i])); err != nil {
				cmd.PrintErrf("%s: not fixed: %v\n", output.Plain(file.Name), err)
				left[i] = true
				continue
			}
			if text, applied := validator.ApplyFixes(file.Text, fixes[file.Name]); text != file.Text {
				run.Request.Files[i].Text, changed = text, true
				counts[i] += applied
			}
		}
		if !changed {
			return run, counts, nil
		}
		run.Report = in.validate(run.Request)
	}
	return run, nil, fmt.Errorf("fixes were still left after %d rounds, so nothing was changed; try fewer files at once", mostRounds)
}

// obstacle says why neither --fix nor --diff may change a file, if so.
func (in input) obstacle(file source.File) error {
	if slices.ContainsFunc(in.old, file.IsSame) {
		return errors.New("it is also given to --old")
	}
	if err := file.CheckEncoding(); err != nil {
		return fmt.Errorf("%w; save it as UTF-8", err)
	}
	return nil
}

// safeFixes returns each finding's safe fix, by file.
func safeFixes(findings []report.Finding) map[string][]report.Fix {
	fixes := map[string][]report.Fix{}
	for _, f := range findings {
		for _, fix := range f.Fixes {
			if output.Automatic(fix) {
				fixes[fix.Edits[0].File] = append(fixes[fix.Edits[0].File], fix)
				break
			}
		}
	}
	return fixes
}

// applyFixes writes the fixed files, and prints standard input whether it changed or not, as a filter must.
func applyFixes(cmd *cobra.Command, in input, run output.Run) (output.Run, error) {
	fixed, counts, err := fixAll(cmd, in, run, source.File.CheckWritable)
	if err != nil {
		return run, err
	}
	var failures []error
	for i, file := range in.files {
		text := fixed.Request.Files[i].Text
		switch {
		case file.Stdin:
			err = printText(cmd, file, text)
		case counts[i] > 0:
			err = file.Write(text)
		default:
			continue
		}
		if err != nil {
			failures = append(failures, err)
		} else if counts[i] > 0 {
			cmd.PrintErrf("%s: fixed %s\n", output.Plain(file.Name), phrase.Count(counts[i], "finding"))
		}
	}
	return fixed, errors.Join(failures...)
}

func printText(cmd *cobra.Command, file source.File, text string) error {
	if len(file.Text) > validator.MaxInputBytes {
		return fmt.Errorf("standard input is larger than the limit of %d MiB", validator.MaxInputBytes>>20)
	}
	encoded, err := file.Encode(text)
	if err == nil {
		_, err = cmd.OutOrStdout().Write(encoded)
	}
	return err
}
