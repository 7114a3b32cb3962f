// Code generated from validator/report by "go generate". DO NOT EDIT.

/** Amount is a quantity, as Kubernetes writes it and as a number to draw. */
export interface Amount {
  text: string;
  value: number;
}

/** CohortMember is a ClusterQueue or a Cohort. A Cohort's figures take in what its members lend to it and use of it. */
export interface CohortMember {
  kind: string;
  name: string;
  /** Depth is 0 for the root. A member's parent is the last one before it that is one less deep. */
  depth: number;
  quota: Amount;
  used: Amount;
  borrowed: Amount;
  /** Own marks the workload's ClusterQueue and its cohorts. */
  own?: boolean;
  /** Omitted counts the members directly under it that are not listed. */
  omitted?: number;
}

/** CohortTree shows one quota, that which matters most to the workload, across a tree of cohorts. */
export interface CohortTree {
  flavor: string;
  resource: string;
  /** Members lists 40 or so, each after its parent: the workload's own way to the root, and then those that borrow most. */
  members: CohortMember[];
}

/** Condition is a cluster's own word on a Workload. */
export interface Condition {
  type: string;
  reason: string;
  message: string;
  /** Disagrees is set if our answer differs: then show both. */
  disagrees?: boolean;
}

/** Copies is a number of equal workloads, which Kueue admits one by one. */
export interface Copies {
  count: number;
  /** Noun is what one is called, such as "Pod" or "group". */
  noun: string;
}

/** DomainRoom is one domain of a topology. */
export interface DomainRoom {
  name: string;
  /** Within names the domains above it, from the highest, joined by "/". */
  within?: string;
  /** Capacity is how many of the Pods it holds when idle, and Free how many now. */
  capacity: number;
  free: number;
  /** Chosen marks where the Pods go, at once or after preemption. */
  chosen?: boolean;
}

/** Edit replaces a range with text. */
export interface Edit extends Range {
  text: string;
}

/** Finding is one mistake. */
export interface Finding extends Range {
  rule: string;
  severity: Severity;
  stage: Stage;
  message: string;
  path: string;
  url: string;
  /** Object indexes Report.Objects. It is -1 for a finding about the input as a whole. */
  object: number;
  related?: Related[];
  fixes?: Fix[];
  /** Switch names other cluster settings, under which the answer differs. */
  switch?: Switch;
  /** FromCluster marks a note on a cluster's own message, and SeeAlso holds the other rules that explain that. */
  fromCluster?: boolean;
  seeAlso?: RuleLink[];
}

/** Fix is one way to fix a finding. Its edits are in one file, in order, and do not overlap. */
export interface Fix {
  title: string;
  /** Safe marks the one right answer, which a tool may apply without asking. */
  safe: boolean;
  edits: Edit[];
}

/** FlavorFit is how one flavor meets a pod set's demand for one resource group. */
export interface FlavorFit {
  name: string;
  at?: Range;
  /** Assigned marks the flavor that the pod set would get. */
  assigned: boolean;
  /** Problem says in a few words why the flavor does not fit. */
  problem?: string;
  resources?: ResourceFit[];
}

/** Holding is a part of a quota that is in use. */
export interface Holding {
  /** Workload is nil for a sum: of Others workloads or, if that is 0, of those that only the ClusterQueue's status tells of. */
  workload?: WorkloadRef;
  others?: number;
  amount: Amount;
  victim?: boolean;
}

/** Hop is one queue object on a route. */
export interface Hop {
  kind: string;
  name: string;
  /** At is where the input defines the object, or nil if it does not. */
  at?: Range;
  /** Problem says in a few words why the route ends here. */
  problem?: string;
}

/**
 * Names stands for a numbered series of names by its two ends, which are empty if there is none.
 * "xxxxx" stands for a random suffix.
 */
export interface Names {
  first: string;
  last: string;
}

/** Need is something to add to the input. */
export interface Need {
  /** Input names it in a word, such as "queues" or "nodes". What is "old" belongs in the request's old files. */
  input: string;
  /** Add asks for it in whole sentences, and Command is the kubectl command that prints it. */
  add: string;
  command: string;
}

/** NotChecked is something that the verdict does not cover. */
export interface NotChecked {
  file: string;
  line: number;
  reason: string;
  /** Object indexes Report.Objects, or is -1. */
  object: number;
}

/** Now is what would happen to a queued workload beside what is running. It never changes a verdict. */
export interface Now {
  state: State;
  /** Reason says why, in whole sentences and with the sum. */
  reason: string;
  /** Victims are all the Workloads that it preempts. */
  victims: WorkloadRef[];
  /** Holders are the Workloads that hold what it waits for, the largest first, and Ahead those that Kueue serves before it. Each lists 20 at most. */
  holders: WorkloadRef[];
  ahead?: WorkloadRef[];
  /** Borrows is set if it gets more than its ClusterQueue's nominal quota. */
  borrows?: boolean;
  /** Help lists changes that would let a waiting workload in now, a sentence each. */
  help?: string[];
  /** Cluster is what the status of its Workload says, if the input has that. */
  cluster?: Condition;
  /** Picture is given for 50 workloads of a report at most. Those that are not yet in the cluster come first. */
  picture?: Picture;
}

/** Object is one Kubernetes object of the input, or a document that could not be read as one. */
export interface ReportObject {
  file: string;
  line: number;
  apiVersion?: string;
  kind: string;
  namespace?: string;
  name: string;
  verdict: Verdict;
  /** Update is set when the object was checked as a change to an old one. */
  update?: boolean;
  /** Stages holds the stages that concern this object. */
  stages?: Partial<Record<Stage, Outcome>>;
  /** Now is set for a queued workload if the input shows what is running. */
  now?: Now;
}

/** Outcome is how one object fared at one stage. */
export type Outcome = "passed" | "failed" | "not-checked";

/** Picture is the busy cluster around one workload, to draw. Its size is bounded whatever the cluster's. */
export interface Picture {
  clusterQueue: string;
  /** Quotas has a bar for each flavor and resource that the workload was tried in, 16 at most. */
  quotas: QuotaBar[];
  /** Cohorts is the tree that the ClusterQueue is in, or nil if it has no cohort. */
  cohorts?: CohortTree;
  topologies?: TopologyRoom[];
}

/** Plan is what one job creates. */
export interface Plan {
  /** Object indexes Report.Objects. */
  object: number;
  /** Copies is set if the job makes several such workloads. All else here is about one of them. */
  copies?: Copies;
  /** Service is the headless Service's name, or empty if there is none. */
  service?: string;
  claims?: string[];
  replicatedJobs: PlannedJob[];
  /** Coordinator is the host name of the Pod that spec.coordinator chooses. */
  coordinator?: string;
  /** Pods and Requests add up the replicated jobs, each with the Pods that it runs at once. */
  pods: number;
  requests?: ResourceTotal[];
}

/** PlannedJob is what one pod set creates: a replicated job, a worker group or the like. */
export interface PlannedJob {
  name: string;
  /** Unit is what Jobs counts and JobNames names, such as "Job" or "replica". It is empty if the Pods are not divided. */
  unit?: string;
  jobs: number;
  podsPerJob: number;
  /** Step is the place in the start order, from 1. Equal steps start together. */
  step: number;
  /** After says what it waits for, such as "driver is Ready". */
  after?: string[];
  jobNames: Names;
  podNames: Names;
  hostNames?: Names;
  /** Requests is the total over its Pods, and PodRequests is one Pod's share. */
  requests?: ResourceTotal[];
  podRequests?: ResourceTotal[];
}

/** PodSetRoute lists the flavors that were tried for one set of like Pods. */
export interface PodSetRoute {
  name: string;
  pods: number;
  flavors?: FlavorFit[];
  /** Wanted is the full number of Pods, if partial admission lowers it to Pods. */
  wanted?: number;
  /** Problem says in a few words what stops the pod set, where no one flavor is at fault. */
  problem?: string;
}

/**
 * QuotaBar is one resource of one flavor, as the workload's ClusterQueue has it.
 * 
 * Held = Nominal - Lent - Unused + Borrowed, and Free = Unused + Borrowable.
 */
export interface QuotaBar {
  flavor: string;
  resource: string;
  nominal: Amount;
  /** Held is what the queue's workloads hold, and Borrowed the part of it beyond Nominal. */
  held: Amount;
  borrowed: Amount;
  /** Lent is the part of Nominal that the queue cannot use, as other queues have borrowed it. */
  lent: Amount;
  /** Free is what it can take now: Unused of its own, and Borrowable from its cohorts. */
  free: Amount;
  unused: Amount;
  borrowable: Amount;
  /**
   * Holders add up to Held. Borrowers are the workloads of other queues that use more than their own quota.
   * Each lists victims first, then the largest, and sums up all past the eighth in a last entry.
   */
  holders: Holding[];
  borrowers?: Holding[];
  /** Demand is what this workload needs here, and Missing how much of that is not free. */
  demand: Amount;
  missing: Amount;
  /** Chosen marks where it goes, at once or after preemption. */
  chosen: boolean;
}

/**
 * Range is a stretch of a file. Lines and columns count from 1, and the end is exclusive.
 * A column counts Unicode code points; a byte-order mark takes none.
 */
export interface Range {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** Old is set when the file is one of the request's old files. */
  old?: boolean;
}

/** Related is another place that takes part in a finding. */
export interface Related extends Range {
  message: string;
}

/** Report is the answer for one input. */
export interface Report {
  verdict: Verdict;
  objects: ReportObject[];
  findings: Finding[];
  notChecked: NotChecked[];
  /**
   * Error says why the check itself failed: wrong settings, an input past a limit, or a fault of the checker.
   * The verdict is then never ok.
   */
  error?: string;
  /** Variables are the ${NAME} and $NAME placeholders that a request can give values for. */
  variables?: Variable[];
  /** Routes say, for each queued workload, where Kueue would send it. */
  routes?: Route[];
  /** Plans say what each job creates. */
  plans?: Plan[];
  /** Needs lists what the input lacks for a fuller answer, each once. */
  needs?: Need[];
  /** Ignored counts the findings that the request or a comment switched off. */
  ignored?: number;
  /** Omitted counts the findings past the limit. They still count towards the verdicts. */
  omitted?: number;
}

/** Request is a total of one resource. */
export interface ResourceTotal {
  name: string;
  amount: Amount;
}

/** ResourceFit sets a demand against a quota. */
export interface ResourceFit {
  name: string;
  demand: Amount;
  /** Earlier is what the workload's earlier pod sets took from the same quota. */
  earlier: Amount;
  nominal: Amount;
  /** Borrowable is what the cohort could lend on top of Nominal. */
  borrowable: Amount;
  fits: boolean;
}

/** Route is the way of one workload through Kueue, with every queue taken as empty. */
export interface Route {
  /** Object indexes Report.Objects. */
  object: number;
  outcome: Outcome;
  /** Copies is set if the object makes several such workloads. The route is that of one. */
  copies?: Copies;
  /** Hops lead from the LocalQueue through the ClusterQueue to its cohorts, as far as the input goes. */
  hops: Hop[];
  podSets?: PodSetRoute[];
}

/** RuleLink leads to a rule's page. */
export interface RuleLink {
  rule: string;
  url: string;
}

/** Severity tells a certain failure from a likely mistake. */
export type Severity = "error" | "warning" | "note";

/** Stage is the moment at which a manifest can fail. */
export type Stage = "apply" | "children" | "queue" | "start";

/** State is what becomes of a queued workload in the cluster as the input shows it. */
export type State = "fits" | "preempts" | "waits" | "running" | "finished";

/** Switch is a change to a request's cluster settings. Empty fields stay as they are. */
export interface Switch {
  title: string;
  jobsetVersion?: string;
  kueueVersion?: string;
  /** Releases holds the releases of the other projects, as a request's field of that name does. */
  releases?: Record<string, string>;
  featureGates?: Record<string, boolean>;
}

/** TopologyRoom is the room for one pod set in the domains of one level, such as racks. Room is counted in its Pods. */
export interface TopologyRoom {
  podSet: string;
  flavor: string;
  topology: string;
  /** Level is the domains' node label. */
  level: string;
  pods: number;
  /** Required is set if all the Pods must share one domain. */
  required: boolean;
  /** Domains lists 64 at most, in the order of their names: the chosen, and then those with the most room. Omitted counts the rest. */
  domains: DomainRoom[];
  omitted?: number;
}

/** Variable is a placeholder, at its first use. */
export interface Variable {
  name: string;
  file: string;
  line: number;
  /** Needed is false where every use could be meant for a shell, as in a script or an env value. */
  needed: boolean;
  supplied: boolean;
}

/** Verdict says what a cluster would do. */
export type Verdict = "rejected" | "children-fail" | "never-admitted" | "never-starts" | "ok" | "not-checked";

/** WorkloadRef names one of Kueue's Workloads. */
export interface WorkloadRef {
  name: string;
  namespace: string;
  /** Owner is the name of the job that it stands for, if it has one. People know it by that. */
  owner?: string;
  clusterQueue?: string;
  priority: number;
  /** Object indexes Report.Objects, or is -1. */
  object: number;
}
