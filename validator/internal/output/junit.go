package output

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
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
	junitCounts
	Skipped int          `xml:"skipped,attr"`
	Cases   []*junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string       `xml:"name,attr"`
	File    string       `xml:"classname,attr"`
	Failure *junitResult `xml:"failure"`
	Skipped *junitResult `xml:"skipped"`
	Output  string       `xml:"system-out,omitempty"`
}

type junitResult struct {
	Message string `xml:"message,attr,omitempty"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// writeJUnit prints a suite for each file and a case for each object.
func writeJUnit(w io.Writer, run Run) error {
	root := junitSuites{Name: "jobsetcheck"}
	suites := map[string]*junitSuite{}
	for _, c := range junitCases(run) {
		c.File = cmp.Or(Plain(c.File), root.Name)
		suite := suites[c.File]
		if suite == nil {
			suite = &junitSuite{Name: c.File}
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
		// The line keeps two objects of one name apart, as readers merge cases that are named alike.
		c := &junitCase{Name: Plain(fmt.Sprintf("%s (line %d)", objectName(o), o.Line)), File: o.File}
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
		caseOf(f.Object, &junitCase{Name: fmt.Sprintf("%s (line %d)", f.Rule, f.Line), File: f.File}).add(f, run.fails(f))
	}
	for _, entry := range run.NotChecked {
		c := caseOf(entry.Object, &junitCase{Name: fmt.Sprintf("not checked (line %d)", entry.Line), File: entry.File, Skipped: &junitResult{}})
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
