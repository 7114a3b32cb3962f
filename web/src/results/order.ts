import type { Finding, Severity } from "../engine/types.ts";

const rank: Record<Severity, number> = { error: 0, warning: 1, note: 2 };

/** Findings in the order in which the page lists them. */
export const errorsFirst = (findings: Finding[]) => findings.toSorted((a, b) => rank[a.severity] - rank[b.severity]);
