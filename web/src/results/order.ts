import type { Finding } from "../engine/types.ts";

/** Findings in the order in which the page lists them. */
export const errorsFirst = (findings: Finding[]) => findings.toSorted((a, b) => Number(a.severity === "warning") - Number(b.severity === "warning"));
