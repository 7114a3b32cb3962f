package explain

import (
	"fmt"
	"strconv"
	"strings"
)

// schedulerClauses holds the scheduler's reasons by their first words. The rest of a reason stands for "%s".
var schedulerClauses = []struct{ starts, means string }{
	{"Insufficient ", "too little free %s, as the Pod asks for more than a Node has or other Pods hold it"},
	{"Too many pods", "no place for one more Pod"},
	{"node(s) didn't match Pod's node affinity/selector", "labels that the Pod's nodeSelector or node affinity rules out"},
	{"node(s) had untolerated taint {", "a taint that the Pod does not tolerate, {%s"},
	{"node(s) had untolerated taint", "a taint that the Pod does not tolerate"},
	{"node(s) were unschedulable", "been cordoned"},
	{"node(s) didn't match pod affinity rules", "none of the Pods nearby that its Pod affinity asks for"},
	{"node(s) didn't match pod anti-affinity rules", "a Pod nearby that its anti-affinity avoids, as exclusive placement adds"},
	{"node(s) didn't satisfy existing pods anti-affinity rules", "a Pod nearby whose anti-affinity keeps it out, as exclusive placement adds"},
	{"node(s) didn't match pod topology spread constraints", "no place under its topologySpreadConstraints"},
	{"node(s) didn't have free ports", "one of its hostPorts in use"},
	{"node(s) had volume node affinity conflict", "no access to its volume, which is in another zone"},
	{"node(s) didn't match PersistentVolume's node affinity", "no access to its volume, which is in another zone"},
	{"node(s) had no available volume zone", "no access to its volume, which is in another zone"},
	{"node(s) didn't find available persistent volumes", "no PersistentVolume for one of its claims"},
	{"node(s) did not have enough free storage", "too little free storage for one of its claims"},
	{"node(s) exceed max volume count", "no place for one more volume"},
	{"node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod", "no access to its volume, which another Pod holds alone"},
	{"node(s) didn't satisfy plugin(s) [NodeAffinity]", "a name that the Pod's node affinity rules out"},
	{"cannot allocate all claims", "no free devices for its claims"},
	{"resourceclaim not available on the node", "no access to the devices that its claim already has"},
	{"", "been ruled out for another reason: %s"},
}

// claimFaults are reasons for which the scheduler tries no Node at all. They come without a count.
var claimFaults = []struct{ starts, means string }{
	{"pod has unbound immediate PersistentVolumeClaims", "has no volume yet. Its Events say why: kubectl describe pvc"},
	{"persistentvolumeclaim", "is missing or cannot be used. List them with: kubectl get pvc"},
}

// schedulerDetails words what follows "0/N nodes are available:", clause by clause.
func schedulerDetails(clauses string) (details []detail) {
	for _, known := range claimFaults {
		if strings.HasPrefix(clauses, known.starts) {
			return []detail{{"no-node-fits", "The Nodes are not at fault: a PersistentVolumeClaim of the Pod " + known.means}}
		}
	}
	for clause := range strings.SplitSeq(clauses, ", ") {
		number, reason, _ := strings.Cut(clause, " ")
		count, err := strconv.Atoi(number)
		if err != nil || len(details) == mostDetails {
			continue
		}
		subject := fmt.Sprintf("%d Nodes have", count)
		if count == 1 {
			subject = "1 Node has"
		}
		for _, known := range schedulerClauses {
			if rest, ok := strings.CutPrefix(reason, known.starts); ok {
				details = append(details, detail{"no-node-fits", subject + " " + strings.Replace(known.means, "%s", rest[:min(len(rest), longestValue)], 1) + "."})
				break
			}
		}
	}
	return details
}
