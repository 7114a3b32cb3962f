import type { Finding, Severity, Stage, Verdict } from "../../src/engine/types.ts";
import type { Sample } from "../../src/types/example.ts";

/** A rule as `jobsetcheck rules --output json` describes it. */
export interface Rule {
  id: string;
  stage: Stage;
  severity: Severity;
  summary: string;
  advice: string;
  explains?: string[];
  releases?: string;
}

/** What the engine says about a line of an example. */
export type LineFinding = Pick<Finding, "line" | "severity" | "message">;

/** A rule joined with its page in docs/rules. Its stage and severity are those that the engine gives its failing example. */
export interface DocumentedRule extends Rule {
  title: string;
  markdown: string;
  failing: Sample;
  findings: LineFinding[];
  /** The failing example's verdict, unless it is ok. */
  failure?: Verdict;
}
