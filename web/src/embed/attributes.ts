import type { Options } from "../engine/types.ts";
import { isOn } from "./settings.ts";

/** The attributes that set the cluster. embed.js passes each on as a parameter of the fragment, with its "data-". */
export const optionAttributes = ["complete", "jobset", "kueue", "gates", "ns"];

/** The parameter that holds the value of a data-old for which the page has no text. */
export const missingOld = "missing-old";

function readGate(item: string): [string, boolean] {
  const [, name, value = "true"] = /^(\w+)(?:=(true|false))?$/i.exec(item) ?? [];
  if (!name) throw new Error(`This page's data-gates has "${item}". Its author should write Name, Name=true or Name=false.`);
  return [name, value.toLowerCase() === "true"];
}

/** The options after a block's attributes. It throws if the block cannot be checked as its author meant. */
export function withAttributes(options: Options, fragment: string): Options {
  const parameters = new URLSearchParams(fragment.slice(1));
  const old = parameters.get(missingOld);
  if (old !== null) throw new Error(`This update cannot be checked: data-old="${old}" names no block with text on this page. The page's author can fix that.`);

  const attribute = (name: string) => parameters.get(`data-${name}`)?.trim();
  const complete = attribute("complete");
  const gates = attribute("gates")?.replace(/\s*=\s*/g, "=").split(/[\s,]+/).filter(Boolean);
  return {
    ...options,
    complete: complete === undefined ? options.complete : isOn(complete) || undefined,
    jobsetVersion: attribute("jobset") || options.jobsetVersion,
    kueueVersion: attribute("kueue") || options.kueueVersion,
    namespace: attribute("ns") || options.namespace,
    featureGates: gates ? Object.fromEntries(gates.map(readGate)) : options.featureGates,
  };
}
