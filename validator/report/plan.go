package report

// Plan is what one job creates.
type Plan struct {
	// Object indexes Report.Objects.
	Object int `json:"object"`
	// Copies is set if the job makes several such workloads. All else here is about one of them.
	Copies *Copies `json:"copies,omitempty"`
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

// Copies is a number of equal workloads, which Kueue admits one by one.
type Copies struct {
	Count int64 `json:"count"`
	// Noun is what one is called, such as "Pod" or "group".
	Noun string `json:"noun"`
}

// PlannedJob is what one pod set creates: a replicated job, a worker group or the like.
type PlannedJob struct {
	Name string `json:"name"`
	// Unit is what Jobs counts and JobNames names, such as "Job" or "replica". It is empty if the Pods are not divided.
	Unit       string `json:"unit,omitempty"`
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
