import type { Release } from "../engine/types.ts";
import { DialogButton } from "../ui/Dialog.tsx";
import { count } from "../words.ts";
import { changeCluster, mainProjects, notInstalled, versionOf, withVersion } from "./cluster.ts";
import { Gates } from "./Gates.tsx";
import type { Session } from "./session.ts";

/** The cluster that the answer is for. */
export function Settings({ session }: { session: Session }) {
  const { namespace = "", complete = false, featureGates = {}, ignore } = session.work.value.options;
  const changedGates = Object.keys(featureGates).length;
  return (
    <section class="settings" aria-label="Your cluster">
      {mainProjects.map(({ id, project }) => (
        <Version key={id} session={session} id={id} project={project} />
      ))}
      <OtherProjects session={session} />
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
      {ignore && (
        <button type="button" class="button" title={ignore.join(", ")} onClick={() => session.setOptions({ ignore: undefined })}>
          Stop ignoring {count(ignore.length, "rule")}
        </button>
      )}
    </section>
  );
}

/** The projects beside JobSet and Kueue, as many as the engine has. Few people change them, so they are in a dialog. */
function OtherProjects({ session }: { session: Session }) {
  const others = session.releases.value.filter((release) => release.default && !mainProjects.some(({ id }) => id === release.id));
  const { options } = session.work.value;
  const changed = others.filter(({ id, version }) => (versionOf(options, id) ?? version) !== version).length;
  return (
    <DialogButton title="Releases of other projects" label={<>More{changed > 0 && <span class="tag">{changed} changed</span>}</>}>
      {() => (
        <div class="dialog-list projects">
          {others.length === 0 && <p class="note">The releases are listed once the engine has loaded.</p>}
          {others.map(({ id, project }) => (
            <Version key={id} session={session} id={id} project={project} />
          ))}
        </div>
      )}
    </DialogButton>
  );
}

function Version({ session, id, project }: { session: Session } & Pick<Release, "id" | "project">) {
  const { options } = session.work.value;
  const releases = session.releases.value.filter((release) => release.id === id);
  const chosen = versionOf(options, id) ?? releases.find((release) => release.default)?.version ?? "…";
  // A link may name a release that is not supported. The report says so, and the menu must not show another.
  const versions = new Set([...releases.map(({ version }) => version), ...(id === "jobset" ? [] : [notInstalled]), chosen]);
  const choose = (version: string) => changeCluster(session, withVersion(options, id, version));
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
