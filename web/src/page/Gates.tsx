import { useSignal } from "@preact/signals";
import type { Release } from "../engine/types.ts";
import { chosenReleases, mainProjects } from "./cluster.ts";
import type { Session } from "./session.ts";

/** The chosen releases' feature gates. Only those that differ from their defaults are kept in the options. */
export function Gates({ session }: { session: Session }) {
  const filter = useSignal("");
  const { options } = session.work.value;
  const overrides = options.featureGates ?? {};
  const isMain = ({ id }: Release) => mainProjects.some((main) => main.id === id);
  const releases = chosenReleases(session.releases.value, options).filter((release) => isMain(release) || release.gates.length > 0);
  const strays = Object.keys(overrides).filter((name) => !releases.some(({ gates }) => gates.some((gate) => gate.name === name)));

  const set = (gate: Release["gates"][number], on: boolean) => {
    const featureGates = { ...overrides, [gate.name]: on };
    if (on === gate.default) delete featureGates[gate.name];
    session.setOptions({ featureGates });
  };

  return (
    <>
      <div class="dialog-row">
        <input class="field" type="search" aria-label="Filter the gates" placeholder="Filter" autofocus onInput={(event) => (filter.value = event.currentTarget.value)} />
        <button type="button" class="button" onClick={() => session.setOptions({ featureGates: undefined })}>
          Reset to defaults
        </button>
      </div>
      <div class="dialog-list">
        {session.releases.value.length === 0 ? (
          <p class="note">The gates are listed once the engine has loaded.</p>
        ) : (
          strays.length > 0 && <p class="note">Also set, but not a choice in these releases: {strays.join(", ")}.</p>
        )}
        {releases.map(({ project, version, gates }) => (
          <>
            <h3>
              {project} {version}
            </h3>
            {gates.length === 0 && <p class="note">This release has no gates.</p>}
            {gates
              .filter(({ name }) => name.toLowerCase().includes(filter.value.trim().toLowerCase()))
              .map((gate) => (
                <label class="choice" key={gate.name}>
                  <input type="checkbox" checked={overrides[gate.name] ?? gate.default} onChange={(event) => set(gate, event.currentTarget.checked)} />
                  {gate.name}
                  {gate.name in overrides && <span class="tag">changed</span>}
                  <span class="aside">{gate.default ? "on" : "off"} by default</span>
                </label>
              ))}
          </>
        ))}
      </div>
    </>
  );
}
