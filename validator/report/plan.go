package report

// Plan is what one JobSet creates.
type Plan struct {
	// Object indexes Report.Objects.
	Object int `json:"object"`
	// Service is the headless Service's name, or empty if there is none.
	Service        string       `json:"service,omitempty"`
	Claims         []string     `json:"claims,omitempty"`
	ReplicatedJobs []PlannedJob `json:"replicatedJobs"`
	// Coordinator is the host name of the Pod that spec.coordinator chooses.
	Coordinator string `json:"coordinator,omitempty"`
	// Pods and Requests add up the replicated jobs, each with the Pods that it runs at once.
	Pods     int64     `json:"pods"`
	Requests []Request `json:"requests,omitempty"`
}

// PlannedJob is what one replicated job creates.
type PlannedJob struct {
	Name       string `json:"name"`
	Jobs       int64  `json:"jobs"`
	PodsPerJob int64  `json:"podsPerJob"`
	// Step is the place in the start order, from 1. Equal steps start together.
	Step int `json:"step"`
	// After says what it waits for, such as "driver is Ready".
	After     []string `json:"after,omitempty"`
	JobNames  Names    `json:"jobNames"`
	PodNames  Names    `json:"podNames"`
	HostNames *Names   `json:"hostNames,omitempty"`
	// Requests is the total over its Pods, and PodRequests is one Pod's share.
	Requests    []Request `json:"requests,omitempty"`
	PodRequests []Request `json:"podRequests,omitempty"`
}

// Names stands for a numbered series of names by its two ends, which are empty if there is none.
// "xxxxx" stands for a random suffix.
type Names struct {
	First string `json:"first"`
	Last  string `json:"last"`
}

// Request is a total of one resource.
type Request struct {
	Name   string `json:"name"`
	Amount Amount `json:"amount"`
}
