package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/output"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/repository"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/source"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// noFile is the value of --config and --baseline that turns them off.
const noFile = "none"

// project is the flags that say which files are read and how, with the settings file.
type project struct {
	old, context, exclude                []string
	configName, baseline                 string
	skipUnrelated, render, writeBaseline bool

	config repository.Config
}

func (p *project) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&p.old, "old", nil, "check objects as updates to those in this `FILE` or folder (repeatable)")
	flags.StringArrayVar(&p.context, "context", nil, "check jobs against the queues in this `FILE` or folder, which is not checked itself (repeatable)")
	flags.StringArrayVar(&p.exclude, "exclude", nil, "leave out the files and folders that match this `GLOB` (repeatable)")
	flags.BoolVar(&p.render, "render", false, "check each chart and kustomization as helm and kustomize render it")
	flags.BoolVar(&p.skipUnrelated, "skip-unrelated", false, "skip named files as in a folder, and succeed if nothing is left to check")
	flags.StringVar(&p.configName, "config", "", "read settings from this `FILE`, or none, and not from the nearest "+repository.ConfigName)
	flags.StringVar(&p.baseline, "baseline", "", "leave out the known findings in this `FILE`, or none")
	flags.BoolVar(&p.writeBaseline, "write-baseline", false, "make this run's findings the baseline")
	for _, name := range []string{"old", "context", "config", "baseline"} {
		completeFlag(cmd, name, completeManifests)
	}
}

func (p *project) loadConfig(names []string) (err error) {
	name, found := p.configName, p.configName != noFile
	if name == "" {
		name, found = source.FindConfig(append(slices.Clip(names), ".")...)
	}
	if !found {
		p.config = source.DefaultConfig(".")
	} else if p.config, err = source.ReadConfig(name); err != nil {
		return fmt.Errorf("%s: %w", source.Relative(".", name), err)
	}
	return nil
}

// excluded returns the patterns of --exclude. One may start from the working folder, from a named folder, or from the root.
func (p *project) excluded(names []string) (patterns repository.Patterns, err error) {
	if len(p.exclude) == 0 {
		return nil, nil
	}
	dirs := []string{source.DiskPath(".")}
	for _, name := range names {
		if info, err := os.Stat(name); err != nil || !info.IsDir() {
			name = filepath.Dir(name)
		}
		if !slices.Contains(dirs, source.DiskPath(name)) {
			dirs = append(dirs, source.DiskPath(name))
		}
	}
	for _, glob := range p.exclude {
		from := dirs
		if filepath.IsAbs(glob) {
			from = append(slices.Clip(dirs), ".")
		} else if glob != "" && !filepath.IsLocal(glob) {
			from, glob = []string{"."}, "/"+source.DiskPath(glob)
		}
		for _, dir := range from {
			more, err := repository.Globs(dir, filepath.ToSlash(glob))
			if err != nil {
				return nil, fmt.Errorf("--exclude: %w", err)
			}
			patterns = append(patterns, more...)
		}
	}
	return patterns, nil
}

// applyBaseline leaves the known findings out of a report, after --write-baseline has made them all known.
func (p *project) applyBaseline(cmd *cobra.Command, r report.Report) (report.Report, error) {
	file := source.BaselineOf(p.config)
	switch {
	case p.baseline == noFile && p.writeBaseline:
		return r, errors.New("--write-baseline cannot go with --baseline none")
	case p.baseline == noFile:
		return r, nil
	case p.baseline != "":
		file = source.BaselineFile{Name: p.baseline}
	}
	if p.writeBaseline {
		if r.Error != "" || r.Omitted > 0 {
			return r, errors.New("no baseline was written, as the report is not whole; run without --write-baseline to see why")
		}
		count, err := file.Write(r)
		if err != nil {
			return r, err
		}
		cmd.PrintErrf("%s: wrote %s\n", output.Plain(source.Relative(".", file.Name)), phrase.Count(count, "finding"))
	}
	return file.Subtract(r)
}
