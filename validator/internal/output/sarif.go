package output

import (
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// node is a JSON object of a SARIF log. The tests hold the whole against the schema.
type node = map[string]any

func writeSARIF(w io.Writer, run Run) error {
	rules, index := []node{}, map[string]int{}
	for i, r := range validator.Rules() {
		index[r.ID] = i
		rules = append(rules, node{
			"id":                   r.ID,
			"shortDescription":     sarifMessage(r.Summary),
			"fullDescription":      sarifMessage(r.Summary + " " + r.Advice),
			"help":                 sarifMessage(r.Advice),
			"helpUri":              validator.RuleURL(run.Request.SiteURL, r.ID),
			"defaultConfiguration": node{"level": r.Severity},
			"properties":           node{"tags": []report.Stage{r.Stage}},
		})
	}
	results := []node{}
	for _, f := range run.Findings {
		result := sarifResult(f, run.level(f))
		if i, ok := index[f.Rule]; ok {
			result["ruleIndex"] = i
		}
		results = append(results, result)
	}
	return JSON(w, node{"$schema": sarifSchema, "version": "2.1.0", "runs": []node{{
		"tool":        node{"driver": node{"name": "jobsetcheck", "version": run.Version, "rules": rules}},
		"columnKind":  "unicodeCodePoints",
		"invocations": []node{{"executionSuccessful": run.Error == "", "toolExecutionNotifications": sarifNotifications(run)}},
		"results":     results,
		"properties":  node{"verdict": run.Verdict},
	}}})
}

func sarifResult(f report.Finding, level report.Severity) node {
	related, fixes := []node{}, []node{}
	for i, r := range f.Related {
		for _, location := range sarifLocations(r.Range) {
			location["id"], location["message"] = i+1, sarifMessage(r.Message)
			related = append(related, location)
		}
	}
	for _, fix := range f.Fixes {
		if len(fix.Edits) > 0 {
			fixes = append(fixes, sarifFix(fix))
		}
	}
	return node{
		"ruleId": f.Rule, "level": level, "message": sarifMessage(f.Message),
		"locations": sarifLocations(f.Range), "relatedLocations": related, "fixes": fixes,
	}
}

func sarifFix(fix report.Fix) node {
	var replacements []node
	for _, edit := range fix.Edits {
		replacements = append(replacements, node{"deletedRegion": sarifRegion(edit.Range), "insertedContent": node{"text": edit.Text}})
	}
	return node{
		"description":     sarifMessage(fix.Title),
		"artifactChanges": []node{{"artifactLocation": sarifArtifact(fix.Edits[0].File), "replacements": replacements}},
	}
}

func sarifNotifications(run Run) []node {
	notifications := []node{}
	for _, entry := range run.NotChecked {
		notifications = append(notifications, node{
			"level": "note", "message": sarifMessage("Not checked: " + entry.Reason),
			"locations": sarifLocations(report.Range{File: entry.File, Line: entry.Line}),
		})
	}
	if run.Omitted > 0 {
		notifications = append(notifications, node{"level": "warning", "message": sarifMessage(findingCounts(run))})
	}
	if shortfall := run.shortfall(); shortfall != "" {
		notifications = append(notifications, node{"level": "error", "message": sarifMessage(shortfall)})
	}
	return notifications
}

// sarifMessage keeps braces from being read as placeholders, and "[text](address)" as a link.
func sarifMessage(text string) node {
	return node{"text": strings.NewReplacer("{", "{{", "}", "}}", "](", "] (").Replace(text)}
}

func sarifLocations(at report.Range) []node {
	if at.File == "" {
		return []node{}
	}
	physical := node{"artifactLocation": sarifArtifact(at.File)}
	if at.Line > 0 {
		physical["region"] = sarifRegion(at)
	}
	return []node{{"physicalLocation": physical}}
}

func sarifRegion(at report.Range) node {
	if at.Column < 1 {
		return node{"startLine": at.Line}
	}
	return node{"startLine": at.Line, "startColumn": at.Column, "endLine": at.EndLine, "endColumn": at.EndColumn}
}

func sarifArtifact(file string) node {
	address := url.URL{Path: filepath.ToSlash(filepath.Clean(file))}
	if filepath.IsAbs(file) {
		address.Scheme, address.Path = "file", "/"+strings.TrimPrefix(address.Path, "/")
	}
	return node{"uri": address.String()}
}
