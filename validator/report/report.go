// Package report defines the answer to a check. Its JSON form is the same from
// the command line and from the WebAssembly module; fields are only ever added.
package report

//go:generate go run -trimpath ./typescript . ../../web/src/engine/report.ts

// Verdict says what a cluster would do.
type Verdict string

// The verdicts. The earliest stage with an error names the verdict.
const (
	Rejected      Verdict = "rejected"
	ChildrenFail  Verdict = "children-fail"
	NeverAdmitted Verdict = "never-admitted"
	NeverStarts   Verdict = "never-starts"
	OK            Verdict = "ok"
	Unchecked     Verdict = "not-checked"
)

// Stage is the moment at which a manifest can fail.
type Stage string

// The stages, in a cluster's order.
const (
	Apply    Stage = "apply"
	Children Stage = "children"
	Queue    Stage = "queue"
	Start    Stage = "start"
)

// Outcome is how one object fared at one stage.
type Outcome string

// The outcomes of a stage.
const (
	Passed  Outcome = "passed"
	Failed  Outcome = "failed"
	Skipped Outcome = "not-checked"
)

// Severity tells a certain failure from a likely mistake.
type Severity string

// An Error is something that a cluster would certainly do. A Warning is likely or unintended, and a Note
// only informs. Neither changes the verdict.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Report is the answer for one input.
type Report struct {
	Verdict    Verdict      `json:"verdict"`
	Objects    []Object     `json:"objects"`
	Findings   []Finding    `json:"findings"`
	NotChecked []NotChecked `json:"notChecked"`
	// Error says why the check itself failed: wrong settings, an input past a limit, or a fault of the checker.
	// The verdict is then never ok.
	Error string `json:"error,omitempty"`
	// Variables are the ${NAME} and $NAME placeholders that a request can give values for.
	Variables []Variable `json:"variables,omitempty"`
	// Routes say, for each queued workload, where Kueue would send it.
	Routes []Route `json:"routes,omitempty"`
	// Plans say what each job creates.
	Plans []Plan `json:"plans,omitempty"`
	// Needs lists what the input lacks for a fuller answer, each once.
	Needs []Need `json:"needs,omitempty"`
	// Ignored counts the findings that the request or a comment switched off.
	Ignored int `json:"ignored,omitempty"`
	// Omitted counts the findings past the limit. They still count towards the verdicts.
	Omitted int `json:"omitted,omitempty"`
}

// Object is one Kubernetes object of the input, or a document that could not be read as one.
type Object struct {
	File       string  `json:"file"`
	Line       int     `json:"line"`
	APIVersion string  `json:"apiVersion,omitempty"`
	Kind       string  `json:"kind"`
	Namespace  string  `json:"namespace,omitempty"`
	Name       string  `json:"name"`
	Verdict    Verdict `json:"verdict"`
	// Update is set when the object was checked as a change to an old one.
	Update bool `json:"update,omitempty"`
	// Stages holds the stages that concern this object.
	Stages map[Stage]Outcome `json:"stages,omitempty"`
	// Now is set for a queued workload if the input shows what is running.
	Now *Now `json:"now,omitempty"`
}

// Range is a stretch of a file. Lines and columns count from 1, and the end is exclusive.
// A column counts Unicode code points; a byte-order mark takes none.
type Range struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
	// Old is set when the file is one of the request's old files.
	Old bool `json:"old,omitempty"`
}

// Finding is one mistake.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Stage    Stage    `json:"stage"`
	Message  string   `json:"message"`
	Range
	Path string `json:"path"`
	URL  string `json:"url"`
	// Object indexes Report.Objects. It is -1 for a finding about the input as a whole.
	Object  int       `json:"object"`
	Related []Related `json:"related,omitempty"`
	Fixes   []Fix     `json:"fixes,omitempty"`
	// Switch names other cluster settings, under which the answer differs.
	Switch *Switch `json:"switch,omitempty"`
	// FromCluster marks a note on a cluster's own message, and SeeAlso holds the other rules that explain that.
	FromCluster bool       `json:"fromCluster,omitempty"`
	SeeAlso     []RuleLink `json:"seeAlso,omitempty"`
}

// RuleLink leads to a rule's page.
type RuleLink struct {
	Rule string `json:"rule"`
	URL  string `json:"url"`
}

// Related is another place that takes part in a finding.
type Related struct {
	Message string `json:"message"`
	Range
}

// Fix is one way to fix a finding. Its edits are in one file, in order, and do not overlap.
type Fix struct {
	Title string `json:"title"`
	// Safe marks the one right answer, which a tool may apply without asking.
	Safe  bool   `json:"safe"`
	Edits []Edit `json:"edits"`
}

// Edit replaces a range with text.
type Edit struct {
	Range
	Text string `json:"text"`
}

// Switch is a change to a request's cluster settings. Empty fields stay as they are.
type Switch struct {
	Title         string `json:"title"`
	JobSetVersion string `json:"jobsetVersion,omitempty"`
	KueueVersion  string `json:"kueueVersion,omitempty"`
	// Releases holds the releases of the other projects, as a request's field of that name does.
	Releases     map[string]string `json:"releases,omitempty"`
	FeatureGates map[string]bool   `json:"featureGates,omitempty"`
}

// NotChecked is something that the verdict does not cover.
type NotChecked struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Reason string `json:"reason"`
	// Object indexes Report.Objects, or is -1.
	Object int `json:"object"`
}

// Need is something to add to the input.
type Need struct {
	// Input names it in a word, such as "queues" or "nodes". What is "old" belongs in the request's old files.
	Input string `json:"input"`
	// Add asks for it in whole sentences, and Command is the kubectl command that prints it.
	Add     string `json:"add"`
	Command string `json:"command"`
}

// Variable is a placeholder, at its first use.
type Variable struct {
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line"`
	// Needed is false where every use could be meant for a shell, as in a script or an env value.
	Needed   bool `json:"needed"`
	Supplied bool `json:"supplied"`
}
