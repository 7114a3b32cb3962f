import type { ExampleOptions } from "../../src/types/example.ts";

/** What follows the backticks of a code block, such as "yaml failing complete jobset=v0.13". */
export interface Fence {
  language: string;
  /** "failing", "fixed" or "before" on a rule's page; "playground" or "before" in the manual. */
  role: string;
  options: ExampleOptions;
}

function cut(pair: string): [string, string] {
  const [name = "", ...rest] = pair.split("=");
  return [name, rest.join("=")];
}

export function parseFence(info: string): Fence {
  const [language = "", role = "", ...words] = info.trim().split(/\s+/);
  const options: ExampleOptions = {};
  for (const [name, value] of words.map(cut)) {
    switch (name) {
      case "complete":
        options.complete = true;
        break;
      case "jobset":
        options.jobsetVersion = value;
        break;
      case "kueue":
        options.kueueVersion = value;
        break;
      case "namespace":
        options.namespace = value;
        break;
      case "gates":
        options.featureGates = Object.fromEntries(value.split(",").map(cut).map(([gate, on]) => [gate, on === "true"]));
        break;
      case "set":
        options.values = { ...options.values, ...Object.fromEntries([cut(value)]) };
        break;
      default:
        throw new Error(`unknown option "${name}" in the code fence "${info}"`);
    }
  }
  return { language, role, options };
}
