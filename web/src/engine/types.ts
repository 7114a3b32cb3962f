// The JSON forms of the Go types in validator, validator/report and validator/editor, which document the fields.

export type Verdict = "rejected" | "children-fail" | "never-admitted" | "ok" | "not-checked";
export type Stage = "apply" | "children" | "queue";
export type Outcome = "passed" | "failed" | "not-checked";

export interface Options {
  complete?: boolean;
  namespace?: string;
  values?: Record<string, string>;
  jobsetVersion?: string;
  kueueVersion?: string;
  featureGates?: Record<string, boolean>;
}

export interface Request extends Options {
  files: { name: string; text: string }[];
  old?: { name: string; text: string }[];
  siteURL?: string;
}

export interface Report {
  verdict: Verdict;
  error?: string;
  objects: ReportObject[];
  findings: Finding[];
  notChecked: NotChecked[];
  variables?: Variable[];
  routes?: Route[];
  plans?: Plan[];
  ignored?: number;
  omitted?: number;
}

export interface ReportObject {
  line: number;
  kind: string;
  namespace?: string;
  name: string;
  verdict: Verdict;
  update?: boolean;
  stages?: Partial<Record<Stage, Outcome>>;
}

/** Lines and columns count from 1, and a column counts code points. */
export interface Place {
  line: number;
  column?: number;
  old?: boolean;
}

export interface Range extends Place {
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Finding extends Range {
  rule: string;
  severity: "error" | "warning";
  stage: Stage;
  message: string;
  path: string;
  url: string;
  object: number;
  related?: (Range & { message: string })[];
  fixes?: Fix[];
  switch?: Switch;
}

export interface Fix {
  title: string;
  edits: (Range & { text: string })[];
}

export interface Switch extends Pick<Options, "jobsetVersion" | "kueueVersion" | "featureGates"> {
  title: string;
}

export interface NotChecked {
  line: number;
  reason: string;
}

export interface Variable {
  name: string;
  line: number;
  needed: boolean;
  supplied: boolean;
}

export interface Amount {
  text: string;
  value: number;
}

export interface Route {
  object: number;
  outcome: Outcome;
  hops: { kind: string; name: string; at?: Range; problem?: string }[] | null;
  podSets?: { name: string; pods: number; wanted?: number; problem?: string; flavors?: FlavorFit[] }[];
}

export interface FlavorFit {
  name: string;
  at?: Range;
  assigned: boolean;
  problem?: string;
  resources?: ResourceFit[];
}

export interface ResourceFit {
  name: string;
  demand: Amount;
  earlier: Amount;
  nominal: Amount;
  borrowable: Amount;
  fits: boolean;
}

export interface Plan {
  object: number;
  service?: string;
  coordinator?: string;
  claims?: string[];
  replicatedJobs: PlannedJob[] | null;
  pods: number;
  requests?: ResourceTotal[];
}

export interface PlannedJob {
  name: string;
  jobs: number;
  podsPerJob: number;
  step: number;
  after?: string[];
  jobNames: Names;
  podNames: Names;
  hostNames?: Names;
  podRequests?: ResourceTotal[];
  requests?: ResourceTotal[];
}

export interface Names {
  first: string;
  last: string;
}

export interface ResourceTotal {
  name: string;
  amount: Amount;
}

export interface Match {
  rule: string;
  url: string;
  summary: string;
  advice: string;
}

export interface Release {
  project: "JobSet" | "Kueue";
  version: string;
  default: boolean;
  gates: { name: string; default: boolean }[];
}

export interface CursorRequest extends Pick<Options, "jobsetVersion" | "kueueVersion"> {
  text: string;
  line: number;
  column: number;
  other?: string;
}

export interface Described {
  detail?: string;
  description?: string;
  /** A key of the descriptions file. */
  topic?: string;
}

export interface Suggestion extends Described {
  label: string;
  kind: "field" | "value" | "key" | "name" | "snippet";
  insert: string;
}

export interface Completions {
  from: number;
  to: number;
  items: Suggestion[];
}

export interface Hover extends Described {
  line: number;
  column: number;
  endColumn: number;
  title: string;
}
