import type { FlavorFit, ReportObject, ResourceFit, Route as RouteData } from "../engine/types.ts";
import { Icon } from "../ui/Icon.tsx";
import { Paged } from "../ui/Paged.tsx";
import { count } from "../words.ts";
import { Jump, type Reveal } from "./parts.tsx";
import "./route.css";

/** One workload's way through its queues, and each pod set's demand against the flavors' quotas. */
export function Route({ route, workload, onReveal }: { route: RouteData; workload?: ReportObject; onReveal: Reveal }) {
  return (
    <div class="route">
      <ol class="hops">
        <li class="hop">
          <small>{workload?.kind}</small>{" "}
          <Jump to={workload} onReveal={onReveal}>
            {workload?.name}
          </Jump>{" "}
          {route.copies && (
            <small>
              one {route.copies.noun} of {route.copies.count}
            </small>
          )}
        </li>
        {route.hops?.map(({ kind, name, at, problem }) => (
          <li class={`hop ${at ? "" : "absent"} ${problem && route.outcome === "failed" ? "blocked" : ""}`}>
            <small>{kind}</small>{" "}
            <Jump to={at} onReveal={onReveal}>
              {name}
            </Jump>{" "}
            {problem && <small class="hop-problem">{problem}</small>}
          </li>
        ))}
      </ol>
      {route.podSets?.map(({ name, pods, wanted, problem, flavors = [] }) => (
        <div class="pod-set">
          <h3>
            {name} <span class="muted">{wanted ? `${pods} of ${count(wanted, "Pod")}, by partial admission` : count(pods, "Pod")}</span>
          </h3>
          {problem && (
            <p>
              <Icon name={route.outcome === "failed" ? "failed" : "not-checked"} /> {problem}
            </p>
          )}
          <Paged items={flavors} size={6}>
            {(shown) => shown.map((flavor) => <Flavor flavor={flavor} busy={workload?.now !== undefined} onReveal={onReveal} />)}
          </Paged>
        </div>
      ))}
      {route.podSets?.some(({ flavors }) => flavors?.some(({ resources }) => resources)) && (
        <p class="legend" aria-hidden="true">
          <i class="bar-demand" /> demand <i class="bar-nominal" /> nominal quota <i class="bar-borrowable" /> borrowable
        </p>
      )}
    </div>
  );
}

function Flavor({ flavor, busy, onReveal }: { flavor: FlavorFit; busy: boolean; onReveal: Reveal }) {
  const { name, at, assigned, problem, resources = [] } = flavor;
  return (
    <div class="flavor">
      <p>
        <Icon name={assigned ? "passed" : problem ? "failed" : "not-checked"} /> <span class="muted">flavor</span>{" "}
        <Jump to={at} onReveal={onReveal}>
          {name}
        </Jump>
        <span class="muted">{assigned ? ` would be assigned${busy ? " if every queue were empty" : ""}` : problem && `: ${problem}`}</span>
      </p>
      {resources.map((resource) => (
        <Bar resource={resource} />
      ))}
    </div>
  );
}

function Bar({ resource }: { resource: ResourceFit }) {
  const { name, demand, earlier, nominal, borrowable, fits } = resource;
  const scale = Math.max(earlier.value + demand.value, nominal.value + borrowable.value) || 1;
  const width = ({ value }: { value: number }) => ({ width: `${(100 * Math.max(value, 0)) / scale}%` });
  const needs = earlier.value > 0 ? `${demand.text} (after ${earlier.text})` : demand.text;
  const has = borrowable.value > 0 ? `${nominal.text} + ${borrowable.text} borrowable` : nominal.text;
  return (
    <div class={`resource ${fits ? "fits" : "short"}`}>
      <code>{name}</code>{" "}
      <span class="resource-figures">
        <b>{needs}</b> of {has}
      </span>
      <div class="bar" role="img" aria-label={fits ? "fits" : "does not fit"}>
        <div>
          <i class="bar-earlier" style={width(earlier)} />
          <i class="bar-demand" style={width(demand)} />
        </div>
        <div>
          <i class="bar-nominal" style={width(nominal)} />
          <i class="bar-borrowable" style={width(borrowable)} />
        </div>
      </div>
    </div>
  );
}
