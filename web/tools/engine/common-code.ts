// Which functions the page's first download holds: those that checking the fixtures of JobSets, Jobs and queues calls.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { anySite } from "../../src/types/example.ts";
import { plainWork, toRequest } from "../../src/work.ts";
import { repoDir } from "../paths.ts";
import { bodiesOf, type Module } from "./binary.ts";
import { hasCalled, withCallFlags } from "./call-flags.ts";
import { Host } from "./host.ts";

const commonKinds = [
  ...["JobSet", "Job", "List", "Namespace", "ConfigMap", "Service", "PriorityClass", "ResourceClaimTemplate", "Node"],
  ...["ClusterQueue", "LocalQueue", "ResourceFlavor", "Topology", "Cohort", "Workload", "WorkloadPriorityClass", "AdmissionCheck", "ProvisioningRequestConfig"],
];

function samples(): string[] {
  const folder = join(repoDir, "validator/testdata");
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".yaml"));
  const texts = names.sort().map((name) => readFileSync(join(folder, name), "utf8"));
  return texts.filter((text) => [...text.matchAll(/\bkind"?: "?([A-Z]\w+)/g)].every(([, kind = ""]) => commonKinds.includes(kind)));
}

/** Says of each function, by its index, whether a sample calls it. runtime is the text of wasm_exec.js. */
export async function commonCode(module: Module, runtime: string): Promise<boolean[]> {
  const host = new Host(runtime);
  const { exports } = await host.wake(withCallFlags(module));
  for (const text of samples()) {
    await host.call("looksLikeMessage", text);
    await host.call("validate", toRequest(plainWork({ text, options: {} }), anySite));
  }
  const common = bodiesOf(module).map((_, index) => hasCalled(exports, index));
  const share = common.filter(Boolean).length / common.length;
  if (share < 0.1 || share > 0.3) throw new Error(`common-code.ts kept ${(100 * share).toFixed(1)}% of the functions, where 10% to 30% is usual.`);
  return common;
}
