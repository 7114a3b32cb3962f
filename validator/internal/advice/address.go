package advice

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
}

// addresses returns the words of a value or script whose first label ends in a number.
// It passes over comments, and words that a variable completes.
func addresses(text string) []address {
	var found []address
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			continue
		}
		line, _, _ = strings.Cut(line, " #")
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(" \t\r\n\"'`=,:;/@[]|&", r) }) {
			if a, ok := parseAddress(word); ok && !slices.Contains(found, a) && len(found) < mostAddresses {
				found = append(found, a)
			}
		}
	}
	return found
}

// mostAddresses bounds the work on a value that lists every host.
const mostAddresses = 256

func parseAddress(word string) (address, bool) {
	host, domain, _ := strings.Cut(word, ".")
	if _, _, numbered := cutNumber(host); !numbered || len(word) > validation.DNS1123SubdomainMaxLength || host[0] == '-' || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789-.") != "" {
		return address{}, false
	}
	labels := append(strings.Split(domain, "."), "", "")
	a := address{text: word, host: host, subdomain: labels[0], namespace: labels[1], qualified: labels[2] == "svc"}
	return a, a.subdomain != "svc" && a.namespace != "svc" && (a.qualified || labels[2] == "")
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
