package validator

// Kind is a kind of object that Validate reads.
type Kind struct {
	Group string `json:"group"`
	Kind  string `json:"kind"`
	// RunsPods is set for a kind of job, as opposed to what jobs depend on, such as a queue.
	RunsPods bool `json:"runsPods"`
}

// Kinds lists the kinds that Validate checks, and those that it reads to check others.
func Kinds() []Kind {
	kinds := make([]Kind, len(checker.Kinds))
	for i, k := range checker.Kinds {
		kinds[i] = Kind{Group: k.Group, Kind: k.Kind, RunsPods: k.Workloads != nil || k.Children != nil}
	}
	return kinds
}
