package recorder

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
)

var (
	failureReason = regexp.MustCompile(`FailedCreate|CreationFailed|FailedToCreate|ReplicaSetCreateError|InvalidRay|ValidationError|MPIJobFailed|CreateFailed`)
	// refusal tells the API server's "no" from the passing errors that operators log as well.
	refusal       = regexp.MustCompile(`is invalid|is forbidden|denied the request|cannot be handled|failed to create typed patch`)
	exceededQuota = regexp.MustCompile(`exceeded quota: (\S+), requested: (\S+), used: \S+, limited: ([^\s\]]+)`)
)

// observeChildren returns the first reason why a child cannot be created, or else says which child is still to come.
func (s *submission) observeChildren(inHome []object) (failed []string, awaited string) {
	live, children, heldBack := map[string]bool{}, map[[2]string]int64{}, map[string]bool{}
	for _, o := range inHome {
		live[uid(o)] = true
		for _, owner := range owners(o) {
			children[[2]string{plane.Text(owner, "uid"), kind(o)}]++
		}
	}
	consider := func(parent, message string) {
		switch {
		case plane.Transient(message), strings.Contains(message, "already exists"):
		case onlyWaits(message):
			heldBack[parent] = true
		default:
			failed = append(failed, stabilise(message))
		}
	}
	for operator, logged := range s.recorder.Failures(s.home()) {
		for _, message := range logged {
			if operator != plane.Kueue && refusal.MatchString(message) {
				consider(uid(s.stored), message)
			}
		}
	}
	for _, event := range ofKind(inHome, "Event") {
		if parent := plane.Text(event, "involvedObject", "uid"); live[parent] && failureReason.MatchString(plane.Text(event, "reason")) {
			consider(parent, plane.Text(event, "message"))
		}
	}
	if len(failed) > 0 {
		return []string{slices.Min(failed)}, ""
	}
	for _, o := range inHome {
		if kind(o) == "AppWrapper" && !managedElsewhere(o) && plane.Text(o, "status", "phase") != "Running" {
			return nil, "AppWrapper " + name(o) + " is not running, and its controller gives no reason"
		}
		if childKind, count := expectedChildren(o); children[[2]string{uid(o), childKind}] < count && !heldBack[uid(o)] {
			return nil, fmt.Sprintf("%s %s has %d of %d %ss, and its controller gives no reason",
				kind(o), name(o), children[[2]string{uid(o), childKind}], count, childKind)
		}
	}
	return nil, ""
}

// onlyWaits reports whether a child is refused for now: a follower whose leader has no Node, or a Pod that would fit an unused quota.
func onlyWaits(message string) bool {
	match := exceededQuota.FindStringSubmatch(message)
	if match == nil {
		return strings.Contains(message, `"vpod.kb.io" denied`) && (strings.Contains(message, "follower") || strings.Contains(message, "leader pod"))
	}
	// Any other child counts for as long as its owner exists.
	if !strings.Contains(message, `pods "`) {
		return false
	}
	limits := quantities(match[3])
	for name, requested := range quantities(match[2]) {
		if match[1] != floodQuota && requested.Cmp(limits[name]) > 0 {
			return false
		}
	}
	return true
}

// quantities reads "cpu=1,pods=2".
func quantities(list string) map[string]resource.Quantity {
	read := map[string]resource.Quantity{}
	for item := range strings.SplitSeq(list, ",") {
		name, amount, _ := strings.Cut(item, "=")
		read[name], _ = resource.ParseQuantity(amount) // Kubernetes wrote it.
	}
	return read
}
