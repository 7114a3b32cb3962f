import { useSignal } from "@preact/signals";
import type { Picture, ReportObject, State, WorkloadRef } from "../../engine/types.ts";
import { Paged } from "../../ui/Paged.tsx";
import { count, placeName } from "../../words.ts";
import { Jump, StateTag, type Reveal } from "../parts.tsx";
import { byInterest } from "./bar-layout.ts";
import { Cohorts } from "./Cohorts.tsx";
import { Domains } from "./Domains.tsx";
import { workloadName } from "./names.ts";
import { queuedWorkloads, type Queued } from "./queued.ts";
import { Quota } from "./Quota.tsx";
import "./now.css";
import "./picture.css";

interface Props {
  objects: ReportObject[];
  onReveal: Reveal;
}

/** What becomes of each queued workload beside what is running. Only the foremost is unfolded. */
export function Now({ objects, onReveal }: Props) {
  const { subjects, others } = queuedWorkloads(objects);
  const card = (workload: Queued) => (
    <Card key={`${workload.kind} ${workload.namespace} ${workload.name}`} workload={workload} first={workload === subjects[0]} objects={objects} onReveal={onReveal} />
  );
  return (
    <>
      <Paged items={subjects} size={5}>
        {(shown) => shown.map(card)}
      </Paged>
      {subjects.length > 0 && others.length > 0 && <p class="note">{count(others.length, "other workload")} in the cluster:</p>}
      <Paged items={others} size={3}>
        {(shown) => shown.map(card)}
      </Paged>
    </>
  );
}

function Card({ workload, first, ...props }: Props & { workload: Queued; first: boolean }) {
  const toggled = useSignal<boolean | undefined>(undefined);
  const open = toggled.value ?? first;
  const { kind, name, namespace, now } = workload;
  const { state, reason, cluster, victims, holders, ahead, help, picture } = now;
  return (
    <details class={`now ${state}`} data-state={state} open={open} onToggle={({ currentTarget }) => currentTarget.open !== open && (toggled.value = currentTarget.open)}>
      <summary>
        <h3>
          <span class="muted">{kind}</span> {name} {namespace && <span class="muted">in {namespace}</span>}
        </h3>{" "}
        <StateTag now={now} />
      </summary>
      {open && (
        <div class="now-body">
          <p class="now-reason">
            {reason}{" "}
            <Jump to={workload} onReveal={props.onReveal}>
              {placeName(workload)}
            </Jump>
          </p>
          {help && (
            <div class="now-help">
              <h4>What would help</h4>
              <ul>
                {help.map((change) => (
                  <li>{change}</li>
                ))}
              </ul>
            </div>
          )}
          <dl class="now-facts">
            {cluster && (
              <>
                <dt>{cluster.disagrees ? "But the cluster says" : "The cluster says"}</dt>
                <dd class={cluster.disagrees ? "disagrees" : ""}>
                  <samp>{[cluster.reason || cluster.type, cluster.message].filter(Boolean).join(": ")}</samp>
                </dd>
              </>
            )}
            <Workloads term="Preempts" workloads={victims} {...props} />
            <Workloads term="Ahead of it" workloads={ahead} {...props} />
            <Workloads term="Held by" workloads={holders} {...props} />
          </dl>
          {picture && <Drawing picture={picture} state={state} />}
        </div>
      )}
    </details>
  );
}

function Workloads({ term, workloads, objects, onReveal }: Props & { term: string; workloads?: WorkloadRef[] }) {
  if (!workloads?.length) return null;
  return (
    <>
      <dt>{term}</dt>
      <dd>
        <Paged items={workloads} size={4}>
          {(shown) => (
            <ul>
              {shown.map((workload) => (
                <li title={`Workload ${workload.namespace}/${workload.name}`}>
                  <Jump to={objects[workload.object]} onReveal={onReveal}>
                    {workloadName(workload)}
                  </Jump>{" "}
                  <span class="muted">
                    in {workload.namespace}, {workload.clusterQueue && `queue ${workload.clusterQueue}, `}priority {workload.priority}
                  </span>
                </li>
              ))}
            </ul>
          )}
        </Paged>
      </dd>
    </>
  );
}

function Drawing({ picture, state }: { picture: Picture; state: State }) {
  const { clusterQueue, quotas, cohorts, topologies } = picture;
  return (
    <>
      {quotas.length > 0 && <h4>ClusterQueue {clusterQueue}</h4>}
      <Paged items={byInterest(quotas)} size={3}>
        {(shown) => shown.map((bar) => <Quota bar={bar} state={state} />)}
      </Paged>
      {topologies?.map((room) => <Domains room={room} />)}
      {cohorts && <Cohorts tree={cohorts} />}
    </>
  );
}
