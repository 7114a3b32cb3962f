package report

// State is what becomes of a queued workload in the cluster as the input shows it.
type State string

// The states. Running and Finished are for a workload that the cluster already holds.
const (
	Fits     State = "fits"
	Preempts State = "preempts"
	Waits    State = "waits"
	Running  State = "running"
	Finished State = "finished"
)

// Now is what would happen to a queued workload beside what is running. It never changes a verdict.
type Now struct {
	State State `json:"state"`
	// Reason says why, in whole sentences and with the sum.
	Reason string `json:"reason"`
	// Victims are all the Workloads that it preempts.
	Victims []WorkloadRef `json:"victims"`
	// Holders are the Workloads that hold what it waits for, the largest first, and Ahead those that Kueue serves before it. Each lists 20 at most.
	Holders []WorkloadRef `json:"holders"`
	Ahead   []WorkloadRef `json:"ahead,omitempty"`
	// Borrows is set if it gets more than its ClusterQueue's nominal quota.
	Borrows bool `json:"borrows,omitempty"`
	// Help lists changes that would let a waiting workload in now, a sentence each.
	Help []string `json:"help,omitempty"`
	// Cluster is what the status of its Workload says, if the input has that.
	Cluster *Condition `json:"cluster,omitempty"`
	// Picture is given for 50 workloads of a report at most. Those that are not yet in the cluster come first.
	Picture *Picture `json:"picture,omitempty"`
}

// WorkloadRef names one of Kueue's Workloads.
type WorkloadRef struct {
	Name      string `json:"name"`
	Namespace string `json:"namespace"`
	// Owner is the name of the job that it stands for, if it has one. People know it by that.
	Owner        string `json:"owner,omitempty"`
	ClusterQueue string `json:"clusterQueue,omitempty"`
	Priority     int64  `json:"priority"`
	// Object indexes Report.Objects, or is -1.
	Object int `json:"object"`
}

// Condition is a cluster's own word on a Workload.
type Condition struct {
	Type    string `json:"type"`
	Reason  string `json:"reason"`
	Message string `json:"message"`
	// Disagrees is set if our answer differs: then show both.
	Disagrees bool `json:"disagrees,omitempty"`
}

// Picture is the busy cluster around one workload, to draw. Its size is bounded whatever the cluster's.
type Picture struct {
	ClusterQueue string `json:"clusterQueue"`
	// Quotas has a bar for each flavor and resource that the workload was tried in, 16 at most.
	Quotas []QuotaBar `json:"quotas"`
	// Cohorts is the tree that the ClusterQueue is in, or nil if it has no cohort.
	Cohorts    *CohortTree    `json:"cohorts,omitempty"`
	Topologies []TopologyRoom `json:"topologies,omitempty"`
}

// QuotaBar is one resource of one flavor, as the workload's ClusterQueue has it.
//
// Held = Nominal - Lent - Unused + Borrowed, and Free = Unused + Borrowable.
type QuotaBar struct {
	Flavor   string `json:"flavor"`
	Resource string `json:"resource"`
	Nominal  Amount `json:"nominal"`
	// Held is what the queue's workloads hold, and Borrowed the part of it beyond Nominal.
	Held     Amount `json:"held"`
	Borrowed Amount `json:"borrowed"`
	// Lent is the part of Nominal that the queue cannot use, as other queues have borrowed it.
	Lent Amount `json:"lent"`
	// Free is what it can take now: Unused of its own, and Borrowable from its cohorts.
	Free       Amount `json:"free"`
	Unused     Amount `json:"unused"`
	Borrowable Amount `json:"borrowable"`
	// Holders add up to Held. Borrowers are the workloads of other queues that use more than their own quota.
	// Each lists victims first, then the largest, and sums up all past the eighth in a last entry.
	Holders   []Holding `json:"holders"`
	Borrowers []Holding `json:"borrowers,omitempty"`
	// Demand is what this workload needs here, and Missing how much of that is not free.
	Demand  Amount `json:"demand"`
	Missing Amount `json:"missing"`
	// Chosen marks where it goes, at once or after preemption.
	Chosen bool `json:"chosen"`
}

// Holding is a part of a quota that is in use.
type Holding struct {
	// Workload is nil for a sum: of Others workloads or, if that is 0, of those that only the ClusterQueue's status tells of.
	Workload *WorkloadRef `json:"workload,omitempty"`
	Others   int          `json:"others,omitempty"`
	Amount   Amount       `json:"amount"`
	Victim   bool         `json:"victim,omitempty"`
}

// CohortTree shows one quota, that which matters most to the workload, across a tree of cohorts.
type CohortTree struct {
	Flavor   string `json:"flavor"`
	Resource string `json:"resource"`
	// Members lists 40 or so, each after its parent: the workload's own way to the root, and then those that borrow most.
	Members []CohortMember `json:"members"`
}

// CohortMember is a ClusterQueue or a Cohort. A Cohort's figures take in what its members lend to it and use of it.
type CohortMember struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Depth is 0 for the root. A member's parent is the last one before it that is one less deep.
	Depth    int    `json:"depth"`
	Quota    Amount `json:"quota"`
	Used     Amount `json:"used"`
	Borrowed Amount `json:"borrowed"`
	// Own marks the workload's ClusterQueue and its cohorts.
	Own bool `json:"own,omitempty"`
	// Omitted counts the members directly under it that are not listed.
	Omitted int `json:"omitted,omitempty"`
}

// TopologyRoom is the room for one pod set in the domains of one level, such as racks. Room is counted in its Pods.
type TopologyRoom struct {
	PodSet   string `json:"podSet"`
	Flavor   string `json:"flavor"`
	Topology string `json:"topology"`
	// Level is the domains' node label.
	Level string `json:"level"`
	Pods  int64  `json:"pods"`
	// Required is set if all the Pods must share one domain.
	Required bool `json:"required"`
	// Domains lists 64 at most, in the order of their names: the chosen, and then those with the most room. Omitted counts the rest.
	Domains []DomainRoom `json:"domains"`
	Omitted int          `json:"omitted,omitempty"`
}

// DomainRoom is one domain of a topology.
type DomainRoom struct {
	Name string `json:"name"`
	// Within names the domains above it, from the highest, joined by "/".
	Within string `json:"within,omitempty"`
	// Capacity is how many of the Pods it holds when idle, and Free how many now.
	Capacity int64 `json:"capacity"`
	Free     int64 `json:"free"`
	// Chosen marks where the Pods go, at once or after preemption.
	Chosen bool `json:"chosen,omitempty"`
}
