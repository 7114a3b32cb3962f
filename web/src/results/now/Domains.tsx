import type { DomainRoom, TopologyRoom } from "../../engine/types.ts";
import { count } from "../../words.ts";
import { percent } from "./names.ts";

/** The racks, or other domains of a topology, each with its room for one pod set. */
export function Domains({ room }: { room: TopologyRoom }) {
  const { podSet, level, pods, required, domains, omitted } = room;
  const groups = new Map<string, DomainRoom[]>();
  for (const domain of domains) groups.set(domain.within ?? "", [...(groups.get(domain.within ?? "") ?? []), domain]);
  return (
    <div class="domains">
      <h4>
        Topology {room.topology}{" "}
        <span class="muted">
          {podSet} needs room for {count(pods, "Pod")} {required ? "in one" : "in any"} <code>{level}</code> of flavor {room.flavor}
        </span>
      </h4>
      <div class="domain-groups">
        {[...groups].map(([within, members]) => (
          <div class="domain-group">
            {within && <small>{within}</small>}
            <ul>
              {members.map((domain) => (
                <Domain domain={domain} tooSmall={required && domain.free < pods} />
              ))}
            </ul>
          </div>
        ))}
      </div>
      {omitted && <p class="note">{count(omitted, "more domain")}, with no more room than these.</p>}
    </div>
  );
}

function Domain({ domain, tooSmall }: { domain: DomainRoom; tooSmall: boolean }) {
  const { name, capacity, free, chosen } = domain;
  return (
    <li class={`domain ${chosen ? "chosen" : tooSmall ? "too-small" : ""}`}>
      {name}{" "}
      <span class="meter" aria-hidden="true">
        <i class="part-used" style={{ width: percent(capacity > 0 ? 1 - free / capacity : 1) }} />
      </span>
      <small>
        <b>{free}</b> of {capacity} free
      </small>{" "}
      {chosen ? <small class="goes">goes here</small> : tooSmall && <span class="visually-hidden">too few</span>}
    </li>
  );
}
