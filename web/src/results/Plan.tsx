import type { Names, Plan as PlanData, PlannedJob, ReportObject, ResourceTotal } from "../engine/types.ts";
import { Paged } from "../ui/Paged.tsx";
import { count, objectName } from "../words.ts";
import "./plan.css";

/** What one job creates, in the order in which it starts. */
export function Plan({ plan, workload }: { plan: PlanData; workload?: ReportObject }) {
  const jobs = (plan.replicatedJobs ?? []).toSorted((a, b) => a.step - b.step);
  const ordered = jobs.some((job) => job.step > 1);
  return (
    <div class="plan">
      <h3>
        {objectName(workload)} {plan.copies && <span class="muted">makes {count(plan.copies.count, plan.copies.noun)}, each of which is:</span>}
      </h3>
      <ul class="totals">
        <li>
          <b>{plan.pods.toLocaleString("en")}</b> {plan.pods === 1 ? "Pod" : "Pods"}
        </li>
        {plan.requests?.map(({ name, amount }) => (
          <li>
            <b>{amount.text}</b> {name}
          </li>
        ))}
      </ul>
      <Paged items={jobs} size={8}>
        {(shown) => shown.map((job) => <Job job={job} ordered={ordered} />)}
      </Paged>
      <dl>
        {plan.service && <Row term="Service" values={[plan.service]} />}
        {plan.coordinator && <Row term="Coordinator" values={[plan.coordinator]} />}
        {plan.claims && <Row term="Claims" values={plan.claims} />}
      </dl>
    </div>
  );
}

function Job({ job, ordered }: { job: PlannedJob; ordered: boolean }) {
  return (
    <div class="planned-job">
      <p>
        {ordered && <span class="tag">step {job.step}</span>} <strong>{job.name}</strong>{" "}
        <span class="muted">
          {job.unit ? `${count(job.jobs, job.unit)} × ${count(job.podsPerJob, "Pod")}` : count(job.jobs * job.podsPerJob, "Pod")}
          {job.after && `, once ${job.after.join(" and ")}`}
        </span>
      </p>
      <dl>
        {job.unit && <Series term={`${job.unit.charAt(0).toUpperCase()}${job.unit.slice(1)}s`} names={job.jobNames} />}
        <Series term="Pods" names={job.podNames} />
        <Series term="Hosts" names={job.hostNames} />
        {job.podRequests && <Row term="Each Pod" values={[listed(job.podRequests)]} />}
        {job.requests && job.jobs * job.podsPerJob > 1 && <Row term="In all" values={[listed(job.requests)]} />}
      </dl>
    </div>
  );
}

const listed = (requests: ResourceTotal[]) => requests.map(({ name, amount }) => `${amount.text} ${name}`).join(", ");

function Series({ term, names }: { term: string; names?: Names }) {
  if (!names?.first) return null;
  return <Row term={term} values={names.first === names.last ? [names.first] : [names.first, `… ${names.last}`]} />;
}

function Row({ term, values }: { term: string; values: string[] }) {
  return (
    <>
      <dt>{term}</dt>
      <dd>
        {values.map((value) => (
          <code>{value} </code>
        ))}
      </dd>
    </>
  );
}
