import type { Example, Sample } from "../../src/types/example.ts";

/** A rule as `jobsetcheck rules --output json` describes it. */
export interface Rule extends Pick<Example, "id" | "stage" | "severity"> {
  summary: string;
  advice: string;
  explains?: string[];
  releases?: string;
}

/** What the engine says about a line of an example. */
export interface Remark {
  line: number;
  severity: Rule["severity"];
  message: string;
}

/** A rule joined with its page in docs/rules. */
export interface DocumentedRule extends Rule {
  title: string;
  markdown: string;
  failing: Sample;
  remarks: Remark[];
}

export const stages: Record<Rule["stage"], { title: string; question: string; failure: string }> = {
  apply: { title: "Apply", question: "Does kubectl apply succeed?", failure: "The cluster rejects the manifest." },
  children: {
    title: "Children",
    question: "Can its Jobs, Pods, Service and claims be created?",
    failure: "The manifest applies, but what it describes cannot be created.",
  },
  queue: { title: "Queue", question: "Could Kueue ever admit it?", failure: "The manifest applies, but Kueue never admits it." },
  start: { title: "Start", question: "Once admitted, can its Pods start on some Node?", failure: "The manifest applies, but its Pods never all start." },
};
