// The releases and gates that the answer is for. Projects are known by their ids, as in a request's releases.

import type { Options, Release } from "../engine/types.ts";
import { listed } from "../words.ts";
import type { Session } from "./session.ts";

export const notInstalled = "none";

/** The projects that always have a menu. Their releases are kept under the names that version 1 of the formats has. */
export const mainProjects = [
  { id: "jobset", project: "JobSet", option: "jobsetVersion" },
  { id: "kueue", project: "Kueue", option: "kueueVersion" },
] as const;

const optionOf = (id: string) => mainProjects.find((main) => main.id === id)?.option;

/** The release that the options name for a project, if they name one. */
export function versionOf(options: Options, id: string): string | undefined {
  const option = optionOf(id);
  return (option && options[option]) ?? options.releases?.[id];
}

export function withVersion(options: Options, id: string, version: string): Options {
  const option = optionOf(id);
  return option ? { ...options, [option]: version } : { ...options, releases: { ...options.releases, [id]: version } };
}

/** The releases that the options choose. */
export function chosenReleases(releases: Release[], options: Options): Release[] {
  return releases.filter((release) => {
    const version = versionOf(options, release.id);
    return version ? release.version === version : release.default;
  });
}

/** Such as "JobSet v0.12, no Kueue". Another project is named only if its release was chosen. */
export function clusterName(releases: Release[], options: Options): string {
  const named = releases.filter((release) => release.default && (optionOf(release.id) ?? versionOf(options, release.id)));
  return named
    .map(({ id, project, version }) => (versionOf(options, id) === notInstalled ? `no ${project}` : `${project} ${versionOf(options, id) ?? version}`))
    .join(", ");
}

/** Checks for other releases. The engine would refuse a gate that they lack, so it is dropped, and the user is told. */
export function changeCluster(session: Session, options: Options): void {
  const releases = session.releases.peek();
  const { jobsetVersion, kueueVersion, releases: others, featureGates } = session.work.peek().options;
  const known = chosenReleases(releases, options).flatMap(({ gates }) => gates.map(({ name }) => name));
  const gates = Object.entries(options.featureGates ?? {});
  session.setOptions({ ...options, featureGates: Object.fromEntries(gates.filter(([name]) => known.includes(name))) });

  const dropped = gates.map(([name]) => name).filter((name) => !known.includes(name));
  if (dropped.length === 0) return;
  session.notices.show({
    text: `${listed(dropped)} ${dropped.length === 1 ? "is" : "are"} no longer set: not a choice with ${clusterName(releases, options)}.`,
    action: { label: "Undo", run: () => session.setOptions({ jobsetVersion, kueueVersion, releases: others, featureGates }) },
  });
}
