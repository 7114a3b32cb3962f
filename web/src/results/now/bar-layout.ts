import type { Holding, QuotaBar } from "../../engine/types.ts";

/** A stretch of a bar. Its width is a share of the whole. */
export interface Part {
  kind: "held" | "victim" | "lent" | "reclaimed" | "unused" | "borrowable" | "offset" | "demand" | "missing";
  width: number;
  holding?: Holding;
}

/** Two rows on one scale: what becomes of the quota, and below it where the workload would go. */
export interface BarLayout {
  quota: Part[];
  demand: Part[];
  /** Where the nominal quota ends. */
  nominal: number;
}

export function layOut(bar: QuotaBar): BarLayout {
  const held = (victim: boolean) =>
    bar.holders.filter((holding) => Boolean(holding.victim) === victim).map((holding): Part => ({ kind: victim ? "victim" : "held", width: holding.amount.value, holding }));
  const missing = bar.missing.value;
  const evicted = (holdings: Holding[] = []) => holdings.reduce((sum, { victim, amount }) => sum + (victim ? amount.value : 0), 0);
  const reclaimed = Math.min(bar.lent.value, evicted(bar.borrowers));
  // What preemption frees lies next to what is free already, so that the demand spans both.
  const quota: Part[] = [
    ...held(false),
    { kind: "lent", width: bar.lent.value - reclaimed },
    { kind: "reclaimed", width: reclaimed },
    ...held(true),
    { kind: "unused", width: bar.unused.value },
    // A large cohort would shrink the rest to nothing.
    { kind: "borrowable", width: Math.min(bar.borrowable.value, Math.max(bar.demand.value, bar.nominal.value)) },
  ];
  const taken = bar.held.value + bar.lent.value;
  const freed = Math.min(missing, reclaimed + evicted(bar.holders));
  const demand: Part[] = [
    { kind: "offset", width: taken - freed },
    { kind: "missing", width: freed },
    { kind: "demand", width: bar.demand.value - missing },
    { kind: "missing", width: missing - freed },
  ];
  const length = (parts: Part[]) => parts.reduce((sum, { width }) => sum + width, 0);
  const scale = Math.max(length(quota), length(demand), bar.nominal.value) || 1;
  const scaled = (parts: Part[]) => parts.filter(({ width }) => width > 0).map((part) => ({ ...part, width: part.width / scale }));
  return { quota: scaled(quota), demand: scaled(demand), nominal: bar.nominal.value / scale };
}

/** Where the workload goes, then what it lacks, then what it would leave least of. */
export function byInterest(bars: QuotaBar[]): QuotaBar[] {
  const pressure = ({ demand, free }: QuotaBar) => demand.value / (demand.value + free.value) || 0;
  return bars.toSorted((a, b) => Number(b.chosen) - Number(a.chosen) || pressure(b) - pressure(a));
}
