import type { Holding, WorkloadRef } from "../../engine/types.ts";
import { count } from "../../words.ts";

/** People know a Workload by its job. */
export const workloadName = ({ owner, name }: WorkloadRef) => owner ?? name;

export function holderName({ workload, others }: Holding): string {
  if (workload) return workloadName(workload);
  return others ? count(others, "other Workload") : "Workloads not in the input";
}

export const percent = (share: number) => `${100 * share}%`;
