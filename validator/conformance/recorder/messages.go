package recorder

import (
	"regexp"
	"slices"
	"strings"
)

const longestMessage = 1600

// unstable lists what differs from run to run, with what stands for it.
var unstable = []struct {
	pattern *regexp.Regexp
	stable  string
}{
	{regexp.MustCompile(`-x\d+x\b`), ""},
	{regexp.MustCompile(`(Pod|pods) "([^"]*-)[bcdfghjklmnpqrstvwxz2456789]{5}"`), `$1 "${2}xxxxx"`},
	{regexp.MustCompile(`\b((?:job|jobset|pod|statefulset|leaderworkerset|trainjob|ray[a-z]+)-[a-z0-9.-]+-)[0-9a-f]{5}\b`), "${1}xxxxx"},
	{regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`), "00000000-0000-0000-0000-000000000000"},
	{regexp.MustCompile(`\b[0-9a-f]{40}\b`), strings.Repeat("0", 40)},
	{regexp.MustCompile(`0x[0-9a-f]{8,}`), "0x0"},
	{regexp.MustCompile(`\(combined from similar events\): `), ""},
}

// stabilise makes a message the same in every run, and of a size to keep.
func stabilise(message string) string {
	// The JobSet controller creates Jobs side by side, and lists their errors in any order.
	if lines := strings.Split(message, "\njob \""); strings.HasPrefix(message, `job "`) {
		lines[0] = strings.TrimPrefix(lines[0], `job "`)
		message = `job "` + slices.Min(lines)
	}
	for _, part := range unstable {
		message = part.pattern.ReplaceAllString(message, part.stable)
	}
	if letters := []rune(message); len(letters) > longestMessage {
		return string(letters[:longestMessage/2]) + " … " + string(letters[len(letters)-longestMessage/2:])
	}
	return message
}

var loggedError = regexp.MustCompile(`"error":"((?:[^"\\]|\\.)*)"`)

// setupError picks the cause out of the log of a controller that did not start.
func setupError(err error) string {
	if match := loggedError.FindStringSubmatch(err.Error()); match != nil {
		return strings.ReplaceAll(match[1], `\"`, `"`)
	}
	return err.Error()
}
