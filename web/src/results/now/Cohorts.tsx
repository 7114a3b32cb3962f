import type { CohortMember, CohortTree } from "../../engine/types.ts";
import { Paged } from "../../ui/Paged.tsx";
import { percent } from "./names.ts";

interface Branch {
  member: CohortMember;
  below: Branch[];
}

function nest(members: CohortMember[]): Branch[] {
  const levels: Branch[][] = [[]];
  for (const member of members) {
    const branch = { member, below: [] };
    levels[member.depth]?.push(branch);
    levels[member.depth + 1] = branch.below;
  }
  return levels[0] ?? [];
}

/** Who uses one quota across the cohorts of the workload's ClusterQueue. */
export function Cohorts({ tree }: { tree: CohortTree }) {
  return (
    <div class="cohorts">
      <h4>
        Cohort <span class="muted">use of {tree.resource} in flavor {tree.flavor}</span>
      </h4>
      <Branches branches={nest(tree.members)} />
    </div>
  );
}

function Branches({ branches, omitted }: { branches: Branch[]; omitted?: number }) {
  if (branches.length === 0 && !omitted) return null;
  return (
    <Paged items={branches} size={6}>
      {(shown) => (
        <ul>
          {shown.map(({ member, below }) => (
            <li>
              <Member member={member} />
              <Branches branches={below} omitted={member.omitted} />
            </li>
          ))}
          {Boolean(omitted) && shown.length === branches.length && <li class="muted">and {omitted} more</li>}
        </ul>
      )}
    </Paged>
  );
}

function Member({ member }: { member: CohortMember }) {
  const { kind, name, quota, used, borrowed, own } = member;
  const scale = Math.max(quota.value, used.value) || 1;
  const within = Math.min(used.value, quota.value);
  return (
    <div class={`member ${own ? "own" : ""}`}>
      <span>
        <span class={kind === "Cohort" ? "muted" : "visually-hidden"}>{kind}</span> {name} {own && kind !== "Cohort" && <span class="tag">its queue</span>}
      </span>{" "}
      <span class="member-sum">
        {used.text} of {quota.text}
        {borrowed.value > 0 && <b>, borrows {borrowed.text}</b>}
      </span>
      <span class="meter" aria-hidden="true">
        <i class="part-used" style={{ width: percent(within / scale) }} />
        <i class="part-borrowed" style={{ width: percent((used.value - within) / scale) }} />
      </span>
    </div>
  );
}
