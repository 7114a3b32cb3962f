// Package phrase words the parts that messages share.
package phrase

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

const (
	mostListed   = 8
	longestValue = 80
)

// Or lists alternatives: "a, b or c".
func Or(items []string) string { return list(items, "or") }

// And lists items: "a, b and c".
func And(items []string) string { return list(items, "and") }

func list(items []string, conjunction string) string {
	last := len(items) - 1
	switch {
	case last < 1:
		return strings.Join(items, "")
	case last > mostListed:
		return fmt.Sprintf("%s %s %d more", strings.Join(items[:mostListed], ", "), conjunction, len(items)-mostListed)
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Quoted puts each item in quotes.
func Quoted[S ~string](items []S) []string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = Value(string(item))
	}
	return quoted
}

// Count gives a number with its noun: "1 Pod", "2 Pods".
func Count[N ~int | ~int32 | ~int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Value shows a value as JSON does, cut short if it is long.
func Value(value any) string {
	if text, ok := value.(string); ok {
		return strconv.Quote(Shorten(text))
	}
	var shown strings.Builder
	encoder := json.NewEncoder(&shown)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return Shorten(fmt.Sprint(value))
	}
	return Shorten(strings.TrimSpace(shown.String()))
}

// Shorten cuts a long text to fit in a message.
func Shorten(text string) string {
	if utf8.RuneCountInString(text) <= longestValue {
		return text
	}
	return string([]rune(text)[:longestValue-1]) + "…"
}

// Nearest returns the choice that got is most likely a slip for, if any is close enough.
func Nearest(got string, choices []string) (string, bool) {
	folded := strings.ToLower(got)
	// Two slips cover swapped letters; a long word may hold three.
	allowed := min(3, max(1, (len(got)+1)/3))
	if len(got) < 12 {
		allowed = min(allowed, 2)
	}
	best, bestDistance := "", allowed+1
	for _, choice := range choices {
		if choice == got || max(len(choice)-len(got), len(got)-len(choice)) > allowed {
			continue
		}
		if distance := levenshtein.ComputeDistance(folded, strings.ToLower(choice)); distance < bestDistance {
			best, bestDistance = choice, distance
		}
	}
	if bestDistance > allowed && len(got) == 4 {
		return swapped(got, choices)
	}
	return best, bestDistance <= allowed
}

// swapped returns the choice that got is with two neighbouring letters swapped. In a short word, two other slips make another word.
func swapped(got string, choices []string) (string, bool) {
	for i := range len(got) - 1 {
		if word := got[:i] + got[i+1:i+2] + got[i:i+1] + got[i+2:]; word != got && slices.Contains(choices, word) {
			return word, true
		}
	}
	return "", false
}

// Was gives a field's value before an update: `was "a"`, or `was not set`.
func Was(old any) string {
	if old == nil {
		return "was not set"
	}
	return "was " + Value(old)
}

// AsName rewrites text as a name of lower-case letters, digits and hyphens.
func AsName(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	return strings.Join(words, "-")
}

// Sentence capitalises one of our own phrases.
func Sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
