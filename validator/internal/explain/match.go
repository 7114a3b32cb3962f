// Package explain matches what a cluster printed against the rules' patterns.
package explain

import (
	"cmp"
	"slices"
	"strings"
)

const (
	mostMatches = 5
	// shortestExcerpt keeps a stray word or two from passing for part of a message.
	shortestExcerpt = 12
)

// commonness puts the usual causes first among the rules that explain the same words.
var commonness = map[string]int{
	// JobSet gives a follower its node selector once its leader is scheduled, so a missing one points at the leader.
	"leader-not-scheduled": 3, "leader-missing": 2, "exclusive-placement-non-indexed": 1,
	// Kueue's words for an inactive queue are the same whatever the cause.
	"flavor-missing": 3, "cluster-queue-missing": 2, "queue-on-hold": 2, "topology-missing": 1,
	"namespace-missing": 1, "crd-missing": 1,
}

// envelopes are the words around many different errors, in condensed form. They tell no rule from another.
var envelopes = []string{
	"errorfromserver", "admissionwebhook", "deniedtherequest", "vpod.kb.io", "vjobset.kb.io", "vjob.kb.io",
	"errorcreating", "creationfailedwitherror", "job.batch", "isinvalid", "invalidvalue", "internalerror",
	"couldntassignflavorstopodset", "spec.", "template.", ":",
}

// Rule is what the matcher needs of a rule. In a pattern, "*" stands for any text.
type Rule struct {
	ID       string
	Explains []string
}

// Matcher holds the rules' patterns in condensed form.
type Matcher []pattern

type pattern struct {
	id string
	// place is the pattern's place among its rule's. A rule lists its usual message first.
	place  int
	pieces []piece
}

// piece is the text between two wildcards. Its weight is how much of it is distinctive.
type piece struct {
	text   string
	weight int
}

// New prepares the rules' patterns.
func New(rules []Rule) Matcher {
	var m Matcher
	for _, r := range rules {
		for place, explains := range r.Explains {
			p := pattern{id: r.ID, place: place}
			for literal := range strings.SplitSeq(explains, "*") {
				if text := condense(literal); text != "" {
					p.pieces = append(p.pieces, piece{text, weigh(text)})
				}
			}
			if len(p.pieces) > 0 {
				m = append(m, p)
			}
		}
	}
	return m
}

func weigh(text string) int {
	for _, envelope := range envelopes {
		text = strings.ReplaceAll(text, envelope, "")
	}
	return len(text)
}

// Match returns the ids of the rules that explain a message, likeliest first.
func (m Matcher) Match(message string) []string {
	text := essence(message)
	if ids := m.rank(text, pattern.within); len(ids) > 0 {
		return ids
	}
	return m.rank(text, pattern.excerpted)
}

func (m Matcher) rank(text string, match func(pattern, string) (weight int, ok bool)) []string {
	type hit struct {
		pattern
		weight int
	}
	var hits []hit
	for _, p := range m {
		if weight, ok := match(p, text); ok {
			hits = append(hits, hit{p, weight})
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int {
		return cmp.Or(b.weight-a.weight, commonness[b.id]-commonness[a.id], a.place-b.place)
	})
	var ids []string
	for _, h := range hits {
		if len(ids) < mostMatches && !slices.Contains(ids, h.id) {
			ids = append(ids, h.id)
		}
	}
	return ids
}

// within matches a text that holds the whole pattern.
func (p pattern) within(text string) (weight int, ok bool) {
	for _, piece := range p.pieces {
		if _, text, ok = strings.Cut(text, piece.text); !ok {
			return 0, false
		}
		weight += piece.weight
	}
	return weight, true
}

// excerpted matches a text that is mostly part of the pattern, as when someone copies only the telling words.
func (p pattern) excerpted(text string) (weight int, ok bool) {
	covered := 0
	for _, piece := range p.pieces {
		switch {
		case strings.Contains(piece.text, text):
			weight = weigh(text)
			return weight, weight >= shortestExcerpt
		case strings.Contains(text, strings.Trim(piece.text, ":,.")):
			covered += len(piece.text)
			weight += piece.weight
		}
	}
	return weight, weight >= shortestExcerpt && 2*covered >= len(text)
}
