import type { Options, Release } from "../engine/types.ts";

export const noKueue = "none";

export const versionOption = { JobSet: "jobsetVersion", Kueue: "kueueVersion" } as const;

/** The releases that the options choose. */
export function chosenReleases(releases: Release[], options: Options): Release[] {
  return releases.filter((release) => {
    const version = options[versionOption[release.project]];
    return version ? release.version === version : release.default;
  });
}

/** Such as "JobSet v0.12, Kueue v0.19". */
export function clusterName(releases: Release[], options: Options): string {
  const names = chosenReleases(releases, options).map(({ project, version }) => `${project} ${version}`);
  return [...names, ...(options.kueueVersion === noKueue ? ["no Kueue"] : [])].join(", ");
}

/** Drops the gates that the chosen releases lack, which the engine would refuse. */
export function withKnownGates(releases: Release[], options: Options): Options {
  const known = chosenReleases(releases, options).flatMap(({ gates }) => gates.map(({ name }) => name));
  return { ...options, featureGates: Object.fromEntries(Object.entries(options.featureGates ?? {}).filter(([name]) => known.includes(name))) };
}
