import type { Now, Outcome, Place, Report, ReportObject, Severity, Stage, Verdict } from "./engine/types.ts";

/** Each meaning fits one line on a phone. */
export const verdictWords: Record<Verdict, { title: string; meaning: string }> = {
  rejected: { title: "Rejected", meaning: "kubectl apply would fail." },
  "children-fail": { title: "Applies, then fails", meaning: "kubectl succeeds, but it would then hang." },
  "never-admitted": { title: "Never admitted", meaning: "Kueue would leave it waiting for ever." },
  "never-starts": { title: "Never starts", meaning: "Its Pods would never all be running." },
  ok: { title: "OK", meaning: "A cluster would accept what was checked." },
  "not-checked": { title: "Not checked", meaning: "Some or all of it could not be checked." },
};

export const stageWords: Record<Stage, { title: string; question: string }> = {
  apply: { title: "Apply", question: "Does kubectl apply succeed?" },
  children: { title: "Children", question: "Can its Jobs and Pods be created?" },
  queue: { title: "Queue", question: "Could Kueue ever admit it?" },
  start: { title: "Start", question: "Once admitted, can its Pods start on some Node?" },
};

/** The stages, in a cluster's order. */
export const stages = Object.keys(stageWords) as Stage[];

export const outcomeWords: Record<Outcome, string> = { passed: "passed", failed: "failed", "not-checked": "not checked" };

export const count = (n: number, noun: string, plural = `${noun}s`) => `${n.toLocaleString("en")} ${n === 1 ? noun : plural}`;

/** Such as "waits", or "preempts 2". */
export function stateName({ state, victims, borrows }: Now): string {
  if (state === "preempts") return `preempts ${victims.length}`;
  if (state === "fits") return borrows ? "fits by borrowing" : "fits now";
  return state;
}

export const plural = (noun: string) => (noun.endsWith("s") ? `${noun}es` : `${noun.replace(/([^aeiou])y$/, "$1ie")}s`);

export const byteSize = (bytes: number) => `${(bytes / 2 ** 20).toLocaleString("en", { maximumFractionDigits: 1 })} MiB`;

export const objectName = (object: ReportObject | undefined) => [object?.kind, object?.name].filter(Boolean).join(" ") || "Document";

/** Such as "Line 3", or "Before, queues.yaml, line 3". */
export function placeName({ file, line, old }: Place): string {
  const where = [old && "Before", file].filter(Boolean).join(", ");
  return where ? `${where}, line ${line}` : `Line ${line}`;
}

const namesListed = 6;

/** Such as "A, B and C". */
export function listed(names: string[]): string {
  const others = names.length - namesListed;
  return new Intl.ListFormat("en-GB").format(others > 1 ? [...names.slice(0, namesListed), `${others} more`] : names);
}

/** Such as "2 errors, 1 warning". */
export function tally({ verdict, findings, notChecked, omitted, ignored }: Report): string {
  const number = (severity: Severity) => findings.filter((finding) => finding.severity === severity).length;
  const [errors, warnings, notes] = [number("error"), number("warning"), number("note")];
  const parts = [
    errors > 0 ? count(errors, "error") : verdict === "ok" && "No errors",
    warnings > 0 && count(warnings, "warning"),
    notes > 0 && count(notes, "note"),
    omitted && `${omitted} more not shown`,
    ignored && `${ignored} ignored`,
    notChecked.length > 0 && `${notChecked.length} not checked`,
  ];
  return parts.filter(Boolean).join(", ");
}

export const reasonOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Makes a sentence of an error in Go's style. */
export const sentence = (reason: string) => reason.charAt(0).toUpperCase() + reason.slice(1) + (/[.?]$/.test(reason) ? "" : ".");
