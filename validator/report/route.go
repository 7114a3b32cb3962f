package report

// Route is the way of one workload through Kueue, with every queue taken as empty.
type Route struct {
	// Object indexes Report.Objects.
	Object  int     `json:"object"`
	Outcome Outcome `json:"outcome"`
	// Copies is set if the object makes several such workloads. The route is that of one.
	Copies *Copies `json:"copies,omitempty"`
	// Hops lead from the LocalQueue through the ClusterQueue to its cohorts, as far as the input goes.
	Hops    []Hop         `json:"hops"`
	PodSets []PodSetRoute `json:"podSets,omitempty"`
}

// Hop is one queue object on a route.
type Hop struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	// At is where the input defines the object, or nil if it does not.
	At *Range `json:"at,omitempty"`
	// Problem says in a few words why the route ends here.
	Problem string `json:"problem,omitempty"`
}

// PodSetRoute lists the flavors that were tried for one set of like Pods.
type PodSetRoute struct {
	Name    string      `json:"name"`
	Pods    int64       `json:"pods"`
	Flavors []FlavorFit `json:"flavors,omitempty"`
	// Wanted is the full number of Pods, if partial admission lowers it to Pods.
	Wanted int64 `json:"wanted,omitempty"`
	// Problem says in a few words what stops the pod set, where no one flavor is at fault.
	Problem string `json:"problem,omitempty"`
}

// FlavorFit is how one flavor meets a pod set's demand for one resource group.
type FlavorFit struct {
	Name string `json:"name"`
	At   *Range `json:"at,omitempty"`
	// Assigned marks the flavor that the pod set would get.
	Assigned bool `json:"assigned"`
	// Problem says in a few words why the flavor does not fit.
	Problem   string        `json:"problem,omitempty"`
	Resources []ResourceFit `json:"resources,omitempty"`
}

// ResourceFit sets a demand against a quota.
type ResourceFit struct {
	Name   string `json:"name"`
	Demand Amount `json:"demand"`
	// Earlier is what the workload's earlier pod sets took from the same quota.
	Earlier Amount `json:"earlier"`
	Nominal Amount `json:"nominal"`
	// Borrowable is what the cohort could lend on top of Nominal.
	Borrowable Amount `json:"borrowable"`
	Fits       bool   `json:"fits"`
}

// Amount is a quantity, as Kubernetes writes it and as a number to draw.
type Amount struct {
	Text  string  `json:"text"`
	Value float64 `json:"value"`
}
