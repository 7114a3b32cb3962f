package output

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	File string `xml:"file,attr,omitempty"`
	junitCounts
	Skipped int          `xml:"skipped,attr"`
	Cases   []*junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string       `xml:"name,attr"`
	Class   string       `xml:"classname,attr"`
	File    string       `xml:"file,attr,omitempty"`
	Failure *junitResult `xml:"failure"`
	Skipped *junitResult `xml:"skipped"`
	Output  string       `xml:"system-out,omitempty"`
}

type junitResult struct {
	Message string `xml:"message,attr,omitempty"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// writeJUnit prints a suite for each file and a case for each object and each warning.
func writeJUnit(w io.Writer, run Run) error {
	root := junitSuites{Name: "jobsetcheck"}
	suites, named := map[string]*junitSuite{}, map[[2]string]int{}
	for _, c := range junitCases(run) {
		c.File = Plain(filepath.ToSlash(c.File))
		c.Class = cmp.Or(c.File, root.Name)
		// Readers merge cases that are named alike, and follow a case from run to run by its name, which so holds no line.
		key := [2]string{c.Class, c.Name}
		if named[key]++; named[key] > 1 {
			c.Name += fmt.Sprintf(" #%d", named[key])
		}
		suite := suites[c.File]
		if suite == nil {
			suite = &junitSuite{Name: c.Class, File: c.File}
			suites[c.File], root.Suites = suite, append(root.Suites, suite)
		}
		suite.Cases = append(suite.Cases, c)
		suite.Tests++
		root.Tests++
		if c.Failure != nil {
			c.Skipped = nil
			suite.Failures++
			root.Failures++
		} else if c.Skipped != nil {
			suite.Skipped++
		}
	}
	encoded, err := xml.MarshalIndent(root, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, encoded)
	return err
}

func junitCases(run Run) []*junitCase {
	var cases []*junitCase
	for _, o := range run.Objects {
		c := &junitCase{Name: Plain(objectName(o)), File: o.File}
		if o.Verdict == report.Unchecked {
			c.Skipped = &junitResult{}
		} else if o.Verdict != report.OK {
			c.Failure = &junitResult{Message: string(o.Verdict) + ": " + meanings[o.Verdict]}
		}
		cases = append(cases, c)
	}
	// caseOf adds a case for what belongs to no object.
	caseOf := func(object int, otherwise *junitCase) *junitCase {
		if object >= 0 {
			return cases[object]
		}
		cases = append(cases, otherwise)
		return otherwise
	}
	for _, f := range run.Findings {
		own := &junitCase{Name: f.Rule, File: f.File}
		if run.level(f) != report.Warning {
			caseOf(f.Object, own).add(f, run.fails(f))
			continue
		}
		// JUnit has no warnings, and readers hide the output of a case that passed. They do show why a case was skipped.
		if f.Object >= 0 {
			own.Name = cases[f.Object].Name + ": " + f.Rule
		}
		own.add(f, false)
		own.Skipped = &junitResult{Message: Plain("warning: " + f.Message), Text: own.Output}
		cases = append(cases, own)
	}
	for _, entry := range run.NotChecked {
		c := caseOf(entry.Object, &junitCase{Name: "not checked", File: entry.File, Skipped: &junitResult{}})
		c.Output += Plain(place(entry.File, entry.Line, 0)+": not checked: "+entry.Reason) + "\n"
		if c.Skipped != nil && c.Skipped.Message == "" {
			c.Skipped.Message = Plain(entry.Reason)
		}
	}
	if shortfall := run.shortfall(); shortfall != "" {
		cases = append(cases, &junitCase{Name: "input", Failure: &junitResult{Message: Plain(shortfall)}})
	}
	return cases
}

func (c *junitCase) add(f report.Finding, fails bool) {
	text := fmt.Sprintf("%s: %s: %s\n", Plain(place(f.File, f.Line, f.Column)), f.Severity, strings.Join(details(f), "\n"))
	if !fails {
		c.Output += text
		return
	}
	if c.Failure == nil || c.Failure.Type == "" {
		c.Failure = &junitResult{Message: Plain(f.Message), Type: f.Rule}
	}
	c.Failure.Text += text
}
