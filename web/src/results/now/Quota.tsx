import type { ComponentChildren } from "preact";
import type { Holding, QuotaBar, State } from "../../engine/types.ts";
import { layOut, type Part } from "./bar-layout.ts";
import { holderName, percent } from "./names.ts";

/** One resource of one flavor. The bar only pictures what the words around it say. */
export function Quota({ bar, state }: { bar: QuotaBar; state: State }) {
  const { quota, demand, nominal } = layOut(bar);
  const short = bar.missing.value > 0;
  return (
    <div class={`quota ${bar.chosen ? "chosen" : ""}`}>
      <p class="quota-head">
        <span>
          <code>{bar.resource}</code> <span class="muted">in flavor</span> {bar.flavor}
        </span>{" "}
        <span class="quota-sum">
          {state === "running" ? `holds ${bar.demand.text}` : `needs ${bar.demand.text}`}, {bar.free.text} free
          {short && <b>: {bar.chosen ? `${bar.missing.text} by preempting` : `${bar.missing.text} short`}</b>}
          {!short && bar.chosen && state !== "running" && <b class="goes">: goes here</b>}
        </span>
      </p>
      <div class="quota-bar" aria-hidden="true">
        <div class="quota-row">{quota.map(segment)}</div>
        {state !== "running" && <div class="demand-row">{demand.map(segment)}</div>}
        <i class="quota-mark" style={{ left: percent(nominal) }} />
      </div>
      <ul class="quota-key">
        <Key kind="mark">quota {bar.nominal.text}</Key>
        {bar.held.value > 0 && (
          <Key kind="held">
            {bar.held.text} held{bar.borrowed.value > 0 && ` (${bar.borrowed.text} borrowed)`} by {listed(bar.holders)}
          </Key>
        )}
        {bar.lent.value > 0 && (
          <Key kind="lent">
            {bar.lent.text} lent{bar.borrowers && `; other queues run ${listed(bar.borrowers)}`}
          </Key>
        )}
        {bar.lent.value <= 0 && bar.borrowers && <li>Queues that borrow run {listed(bar.borrowers)}</li>}
        {bar.unused.value > 0 && <Key kind="unused">{bar.unused.text} unused</Key>}
        {bar.borrowable.value > 0 && <Key kind="borrowable">{bar.borrowable.text} to borrow</Key>}
      </ul>
    </div>
  );
}

function segment({ kind, width, holding }: Part) {
  const label = holding ? holderName(holding) : kind === "lent" || kind === "reclaimed" ? "lent" : "";
  return (
    <i class={`part-${kind}`} style={{ width: percent(width) }} title={holding && `${label}: ${holding.amount.text}`}>
      {width > 0.1 && label}
    </i>
  );
}

function Key({ kind, children }: { kind: string; children: ComponentChildren }) {
  return (
    <li>
      <i class={`part-${kind}`} /> {children}
    </li>
  );
}

const listed = (holdings: Holding[]) => holdings.map((each) => `${holderName(each)} (${each.amount.text}${each.victim ? ", preempted" : ""})`).join(", ");
