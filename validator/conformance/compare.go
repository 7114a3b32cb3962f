package main

import (
	"context"
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
)

// tally counts how the engine's answers to one suite compare with the cluster's.
type tally struct {
	suite                                                     string
	asked, sameVerdict, falseErrors, otherDetails, unanswered int
	// messages counts what the cluster said of cases that the engine fails, and explained those that lead to a rule which it reports.
	// misleading counts the others that get a confident answer.
	messages, explained, misleading int
}

// compare asks the cluster about the cases that have no answer yet, and prints each on which the engine differs.
func (s *runner) compare(ctx context.Context, suite recording.Suite) error {
	fault := s.record(ctx, suite)
	recorded, _, err := suite.Load()
	if err != nil {
		return err
	}
	t := tally{suite: suite.Name}
	for _, r := range recorded {
		if s.chooses(suite, r.Name) {
			t.add(recording.Compare(r))
		}
	}
	if t.asked+t.unanswered > 0 {
		s.tallies = append(s.tallies, t)
	}
	return fault
}

func (t *tally) add(c recording.Comparison) {
	if !c.Asked() {
		t.unanswered++
		return
	}
	t.asked++
	difference := c.Difference()
	if difference != "" {
		fmt.Printf("%s/%s: %s\n\n", t.suite, c.Name, c)
	}
	if len(c.Errors()) > 0 {
		for _, message := range c.Entry.Messages() {
			t.messages++
			switch {
			case c.Explains(message):
				t.explained++
			case recording.StatesCause(message):
				t.misleading++
				fmt.Printf("%s/%s: another cause than %s is given for: %.300s\n", t.suite, c.Name, c.Errors()[0].Rule, message)
			default:
				fmt.Printf("%s/%s: %s does not explain: %.300s\n", t.suite, c.Name, c.Errors()[0].Rule, message)
			}
		}
	}
	if c.FalseError() {
		t.falseErrors++
	}
	if c.SameVerdict() {
		if t.sameVerdict++; difference != "" {
			t.otherDetails++
		}
	}
}

func printTallies(tallies []tally) error {
	all := tally{suite: "all"}
	for _, t := range tallies {
		all = tally{all.suite, all.asked + t.asked, all.sameVerdict + t.sameVerdict, all.falseErrors + t.falseErrors,
			all.otherDetails + t.otherDetails, all.unanswered + t.unanswered, all.messages + t.messages, all.explained + t.explained,
			all.misleading + t.misleading}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "suite\tasked\tsame verdict\tfalse errors\tother flavors, counts or now\tnot asked\tmessages explained\tother cause given")
	for _, t := range append(tallies, all) {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%d of %d\t%d\n",
			t.suite, t.asked, t.sameVerdict, t.falseErrors, t.otherDetails, t.unanswered, t.explained, t.messages, t.misleading)
	}
	return table.Flush()
}
