package explain

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/api/resource"
)

// mostDetails bounds the sentences of one kind, as a table or a log repeats itself.
const mostDetails = 8

// A detail puts one cause in a message into plain words, with the message's own names and numbers.
type detail struct{ rule, sentence string }

// wording finds one kind of detail. In its pattern NAME stands for a captured name or amount, and its sentence refers to those as ${1}.
type wording struct{ rule, pattern, sentence string }

var wordings = []wording{
	{"waiting-for-quota", `insufficient unused quota for NAME in flavor NAME, NAME more needed`,
		`It needs ${3} more ${1} of ResourceFlavor "${2}" than is unused now.`},
	{"waiting-for-quota", `Pending the preemption of NAME workload`, `Kueue is evicting ${1} to make room, and admits it once their Pods are gone.`},
	{"waiting-for-quota", `no longer fits after processing another workload`, `Another workload took the room first. Kueue tries again by itself.`},
	{"quota-exceeded", `insufficient quota for NAME in flavor NAME, previously considered podsets requests \(0\) \+ current podset request \(NAME\) > ` +
		`maximum capacity \(NAME\)`, `It needs ${3} ${1} of ResourceFlavor "${2}", and the queue can never give more than ${4}.`},
	{"quota-exceeded", `insufficient quota for NAME in flavor NAME, previously considered podsets requests \(([1-9]\w*)\) \+ current podset request \(NAME\) > ` +
		`maximum capacity \(NAME\)`, `It needs ${4} ${1} of ResourceFlavor "${2}" beside ${3} for its other pod sets, and the queue can never give more than ${5}.`},
	{"resource-not-covered", `resource NAME unavailable in ClusterQueue`, `The ClusterQueue has no quota for ${1}.`},
	{"flavor-taint-not-tolerated", `untolerated taint \{NAME [^}]*\} in flavor NAME`, `The Pods do not tolerate the taint ${1} of ResourceFlavor "${2}".`},
	{"flavor-selector-mismatch", `flavor NAME doesn't match node affinity`, `The Pods' selector or affinity rules out ResourceFlavor "${1}".`},
	{"topology-no-room", `topology "NAME" allows to fit only NAME out of NAME pod`, `The best domain of Topology "${1}" has room for ${2} of the ${3} Pods.`},
	{"local-queue-missing", `LocalQueue NAME doesn't exist`, `The job's namespace has no LocalQueue "${1}".`},
	{"cluster-queue-missing", `ClusterQueue NAME doesn't exist`, `There is no ClusterQueue "${1}".`},
	{"workload-evicted", `\) due to (prioritization in the ClusterQueue)`, `A workload of higher priority in its own ClusterQueue preempted it.`},
	{"workload-evicted", `\) due to reclamation within the cohort`, `It ran on borrowed quota, which another ClusterQueue of the cohort took.`},
	{"workload-evicted", `\) due to Fair Sharing within the cohort`, `Its ClusterQueue had more than a fair share of the cohort.`},
	{"pods-ready-timeout", `Exceeded the PodsReady timeout NAME/NAME`, `The Pods of Workload "${2}" were not all ready in time, so Kueue evicted it.`},
	{"pod-group-incomplete", `'NAME' group has fewer runnable pods`, `The group "${1}" has fewer Pods than its total count says.`},
	{"resource-quota-needs-amounts", `failed quota: NAME: must specify NAME`, `ResourceQuota "${1}" demands ${2} of every container.`},
	{"pod-security-refusal", `violates PodSecurity "(\w+):[\w.]+": ([^(:]{1,60}) \(`,
		`The namespace enforces the level ${1}. The first thing that it refuses: ${2}.`},
	{"admission-policy-refusal", `ValidatingAdmissionPolicy 'NAME' with binding 'NAME' denied`,
		`ValidatingAdmissionPolicy "${1}" refuses it, through the binding "${2}".`},
	{"pod-priority-class-missing", `no PriorityClass with name NAME was found`, `There is no PriorityClass "${1}".`},
	{"runtime-class-missing", `pod rejected: RuntimeClass "NAME" not found`, `There is no RuntimeClass "${1}".`},
	{"namespace-missing", `namespaces "NAME" not found`, `There is no Namespace "${1}".`},
	{"crd-missing", `no matches for kind "NAME" in version "NAME"`, `The cluster has no kind ${1} in ${2}.`},
	{"access-denied", `cannot NAME resource "NAME"`, `You may not ${1} ${2}.`},
	{"webhook-unreachable", `calling webhook "NAME".{0,300}?(?:no endpoints available|connection refused)`, `No Pod serves the webhook "${1}" now.`},
	{"webhook-unreachable", `calling webhook "NAME".{0,300}?x509:`, `The API server does not trust the certificate of the webhook "${1}".`},
	{"webhook-unreachable", `calling webhook "NAME".{0,300}?(?:deadline exceeded|i/o timeout)`,
		`The webhook "${1}" did not answer in time. A firewall may be in the way.`},
	{"status-table", `NAME \d+/\d+ SchedulingGated `, `Pod "${1}" has a scheduling gate, as it does until Kueue admits it.`},
	{"status-table", `NAME \d+/\d+ Pending `, `Pod "${1}" is not running yet. Its Events say why: kubectl describe pod ${1}`},
	{"status-table", `NAME Suspended \d+/\d+ `, `Job "${1}" is suspended, as it is until Kueue admits it.`},
}

func compile(pattern string) *regexp.Regexp {
	return regexp.MustCompile(strings.ReplaceAll(pattern, "NAME", `(\w[\w./-]*\w|\w)`))
}

var detailPatterns = sync.OnceValue(func() (p struct {
	worded        []*regexp.Regexp
	quota, noNode *regexp.Regexp
},
) {
	for _, w := range wordings {
		p.worded = append(p.worded, compile(w.pattern))
	}
	p.quota = compile(`exceeded quota: NAME, requested: (\S+), used: (\S+), limited: ([\w./=,-]+)`)
	p.noNode = compile(`(preemption: )?0/\d+ nodes are available: (.*?)(?:\. |\.?"|\.?$)`)
	return p
})

// detailsOf reads a message. It tries only the wordings of the rules that the message has matched.
func detailsOf(message string, matched func(rule string) bool) (details []detail) {
	text, p := oneLine(message[:min(len(message), longestRead)]), detailPatterns()
	for i, w := range wordings {
		if !matched(w.rule) {
			continue
		}
		for _, found := range p.worded[i].FindAllStringSubmatchIndex(text, mostDetails) {
			details = append(details, detail{w.rule, string(p.worded[i].ExpandString(nil, w.sentence, text, found))})
		}
	}
	for _, found := range p.quota.FindAllStringSubmatch(text, mostDetails) {
		details = append(details, quotaDetails(found[1], amounts(found[2]), amounts(found[3]), found[4])...)
	}
	for _, found := range p.noNode.FindAllStringSubmatch(text, mostDetails) {
		if found[1] == "" {
			details = append(details, schedulerDetails(found[2])...)
		}
	}
	return details
}

// oneLine undoes the wrapping and quoting of YAML and of JSON logs.
func oneLine(message string) string {
	unquoted := strings.NewReplacer(`\"`, `"`, `\\`, "", `\n`, " ", `\u003e`, ">", `\u003c`, "<", "''", "'").Replace(message)
	return strings.Join(strings.Fields(unquoted), " ")
}

// quotaDetails tells a request that can never fit a ResourceQuota from one that must wait.
func quotaDetails(quota string, requested, used map[string]resource.Quantity, limited string) (details []detail) {
	for item := range strings.SplitSeq(limited, ",") {
		name, _, _ := strings.Cut(item, "=")
		limit, isLimit := amounts(item)[name]
		request, inUse := requested[name], used[name]
		switch {
		case !isLimit:
		case request.Cmp(limit) > 0:
			details = append(details, detail{"resource-quota-exceeded",
				fmt.Sprintf("It asks for %s of %s, and ResourceQuota %q allows only %s in all.", &request, name, quota, &limit)})
		default:
			details = append(details, detail{"resource-quota-too-small",
				fmt.Sprintf("It asks for %s of %s, and %s of the %s that ResourceQuota %q allows are in use.", &request, name, &inUse, &limit, quota)})
		}
	}
	return details
}

// longestAmount keeps an exponent that takes long to work out from the parser.
const longestAmount = 24

// amounts reads "cpu=1,pods=2".
func amounts(list string) map[string]resource.Quantity {
	read := map[string]resource.Quantity{}
	for item := range strings.SplitSeq(list, ",") {
		name, amount, _ := strings.Cut(item, "=")
		if len(amount) > longestAmount || strings.ContainsAny(amount, "eE") {
			continue
		}
		if quantity, err := resource.ParseQuantity(amount); err == nil {
			read[name] = quantity
		}
	}
	return read
}
