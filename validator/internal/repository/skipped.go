package repository

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// NeedsRendering reports whether a file of the role is a part of a manifest that another tool completes.
func (r Role) NeedsRendering() bool { return r == ChartTemplate || r == Template || r == Patch }

// NotChecked lists the files that are not manifests. The templates and patches of a folder share one entry, which has no line.
func NotChecked(files []File) (entries []report.NotChecked) {
	var dirs []string
	parts := map[string][]File{}
	for _, file := range files {
		entry := report.NotChecked{File: file.Path, Line: max(1, file.Line), Object: -1}
		switch file.Role {
		case Manifest:
			continue
		case Unrelated:
			entry.Reason = "The file was skipped, as it is not a Kubernetes manifest."
		case Broken:
			entry.Reason = "The file was skipped, as it does not parse and has no kind that jobsetcheck knows. " + file.Problem
		case Unreadable:
			entry.Line, entry.Reason = 0, "It was skipped, as it cannot be read: "+file.Problem+"."
		default:
			dir := path.Dir(file.Path)
			if parts[dir] = append(parts[dir], file); len(parts[dir]) == 1 {
				dirs = append(dirs, dir)
			}
			continue
		}
		entries = append(entries, entry)
	}
	var folders []report.NotChecked
	for _, dir := range dirs {
		folders = append(folders, report.NotChecked{File: dir, Reason: describeParts(parts[dir]), Object: -1})
	}
	return append(folders, entries...)
}

func describeParts(files []File) string {
	const named = 3
	var counts, advice []string
	for _, kind := range []struct {
		role             Role
		one, many, check string
	}{
		{ChartTemplate, "Helm template", "Helm templates", "jobsetcheck --render checks the chart."},
		{Template, "unrendered template", "unrendered templates", "Fill in the placeholders, and check the result."},
		{Patch, "kustomize patch", "kustomize patches", "jobsetcheck --render checks the kustomization."},
	} {
		var names []string
		for _, file := range files {
			if file.Role == kind.role {
				names = append(names, path.Base(file.Path))
			}
		}
		count, noun := len(names), kind.many
		switch {
		case count == 0:
			continue
		case count == 1:
			noun = kind.one
		case count > named+1:
			names = append(slices.Clip(names[:named]), fmt.Sprintf("%d more", count-named))
		}
		counts, advice = append(counts, fmt.Sprintf("%d %s (%s)", count, noun, phrase.And(names))), append(advice, kind.check)
	}
	return "Skipped " + phrase.And(counts) + ". " + strings.Join(advice, " ")
}
