import type { ExampleOptions } from "../src/types/example.ts";

/** The command line's flags for a request's options. */
export function commandFlags(options: ExampleOptions): string[] {
  const pairs = (flag: string, record = {}) => Object.entries(record).map(([name, value]) => `--${flag}=${name}=${value}`);
  const single = (flag: string, value?: string) => (value ? [`--${flag}=${value}`] : []);
  return [
    ...(options.complete ? ["--complete"] : []),
    ...single("jobset-version", options.jobsetVersion),
    ...single("kueue-version", options.kueueVersion),
    ...single("namespace", options.namespace),
    ...pairs("feature-gates", options.featureGates),
    ...pairs("set", options.values),
  ];
}
