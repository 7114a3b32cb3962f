import type { Release } from "../engine/types.ts";
import { DialogButton } from "../ui/Dialog.tsx";
import { noKueue, versionOption, withKnownGates } from "./cluster.ts";
import { Gates } from "./Gates.tsx";
import type { Session } from "./session.ts";

/** The cluster that the answer is for. */
export function Settings({ session }: { session: Session }) {
  const { namespace = "", complete = false, featureGates = {} } = session.work.value.options;
  const changedGates = Object.keys(featureGates).length;
  return (
    <section class="settings" aria-label="Your cluster">
      <Version session={session} project="JobSet" />
      <Version session={session} project="Kueue" />
      <DialogButton title="Feature gates" label={<>Gates{changedGates > 0 && <span class="tag">{changedGates} changed</span>}</>}>
        {() => <Gates session={session} />}
      </DialogButton>
      <label title="For objects that name none, as kubectl --namespace">
        Namespace
        <input
          class="field namespace"
          value={namespace}
          placeholder="default"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => session.setOptions({ namespace: event.currentTarget.value.trim() || undefined }, "typed")}
        />
      </label>
      <label title="A queue, flavor or Node that is not in the text then counts as not existing">
        <input type="checkbox" checked={complete} onChange={(event) => session.setOptions({ complete: event.currentTarget.checked || undefined })} />
        This is my whole queue set-up
      </label>
    </section>
  );
}

function Version({ session, project }: { session: Session; project: Release["project"] }) {
  const { options } = session.work.value;
  const releases = session.releases.value.filter((release) => release.project === project);
  const chosen = options[versionOption[project]] ?? releases.find((release) => release.default)?.version ?? "…";
  // A link may name a release that is not supported. The report says so, and the menu must not show another.
  const versions = new Set([...releases.map(({ version }) => version), ...(project === "Kueue" ? [noKueue] : []), chosen]);
  const choose = (version: string) => session.setOptions(withKnownGates(session.releases.value, { ...options, [versionOption[project]]: version }));
  return (
    <label>
      {project}
      <select class="field" aria-label={`${project} release`} value={chosen} disabled={releases.length === 0} onChange={(event) => choose(event.currentTarget.value)}>
        {[...versions].map((version) => (
          <option key={version} value={version}>
            {version}
          </option>
        ))}
      </select>
    </label>
  );
}
