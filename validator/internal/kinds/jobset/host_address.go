package jobset

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

// address is a word that may be a Pod's host name: host[.subdomain[.namespace[.svc...]]].
type address struct {
	text                       string
	host, subdomain, namespace string
	// qualified is set where ".svc" proves that the word is a name in the cluster's DNS.
	qualified bool
	// lacksPart is set for a name in the cluster's DNS that is too short for a Pod's, such as host.subdomain.svc.cluster.local.
	lacksPart bool
	// peer is set where a variable's or a flag's name says that the word is the address of another Pod of the job.
	peer bool
}

// addresses returns the words of a value or script that are given as a peer, or whose first label ends in a number.
// It skips comments, the parts of file paths, and words that a variable completes.
// name is the variable or the argument before the text.
func addresses(name, text string) []address {
	var found []address
	before := name
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			continue
		}
		line, _, _ = strings.Cut(line, " #")
		line = strings.ReplaceAll(strings.ReplaceAll(line, "://", " "), "/dev/tcp/", " ")
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(" \t\r\n\"'`=,:;@[]|&", r) }) {
			word, _, _ = strings.Cut(word, "/")
			if a, ok := parseAddress(word); ok && len(found) < mostAddresses {
				a.peer = holdsPeer(before)
				if _, _, numbered := cutNumber(a.host); (numbered || a.peer) && !slices.Contains(found, a) {
					found = append(found, a)
				}
			}
			if !slices.Contains([]string{"tcp", "grpc", "http", "https"}, word) {
				before = word
			}
		}
		before = ""
	}
	return found
}

// holdsPeer reports whether the name of a variable or a flag says that it holds the address of another Pod of the job.
func holdsPeer(name string) bool {
	name = strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	// "$MASTER_ADDR" reads the variable, and a database has a master of its own.
	return mentions("MASTER", "COORDINATOR", "LEADER", "HEAD_", "RDZV", "CHIEF") && mentions("ADDR", "ENDPOINT", "HOST") &&
		!mentions("$", "REDIS", "SQL", "POSTGRES", "MONGO", "DB_")
}

// mostAddresses bounds the work on a value that lists every host.
const mostAddresses = 256

func parseAddress(word string) (address, bool) {
	host, domain, _ := strings.Cut(word, ".")
	if strings.IndexByte(host, '-') < 1 || len(word) > validation.DNS1123SubdomainMaxLength || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789-.") != "" {
		return address{}, false
	}
	labels := append(strings.Split(domain, "."), "", "")
	a := address{text: word, host: host, subdomain: labels[0], namespace: labels[1], qualified: labels[2] == "svc"}
	a.lacksPart = !a.qualified && (slices.Contains(labels[:2], "svc") || strings.HasSuffix(word, ".cluster.local"))
	return a, a.qualified || a.lacksPart || labels[2] == ""
}

// machine reports whether the address looks like a machine's, as ip-10-0-1-5.ec2 and gpu-1-2.internal do.
func (a address) machine() bool {
	stem, _, _, _ := a.parts()
	_, _, thirdNumber := cutNumber(stem)
	return thirdNumber || slices.Contains([]string{"internal", "local", "localdomain", "lan", "corp", "com", "net", "org", "io"}, a.subdomain)
}

// cutNumber splits "worker-3" into "worker" and 3.
func cutNumber(name string) (before string, number int32, ok bool) {
	i := strings.LastIndexByte(name, '-')
	parsed, err := strconv.ParseUint(name[i+1:], 10, 31)
	if i < 1 || err != nil {
		return name, 0, false
	}
	return name[:i], int32(parsed), true
}

// parts splits the host into what names the replicated job, the Job's index and the Pod's.
// With one number alone, as a StatefulSet or a Job would have it, both is false.
func (a address) parts() (stem string, job, pod int32, both bool) {
	stem, pod, _ = cutNumber(a.host)
	stem, job, both = cutNumber(stem)
	return stem, job, pod, both
}
