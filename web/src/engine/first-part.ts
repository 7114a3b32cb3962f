// Answers from the module's first part, until the whole module has arrived.

import type { Call, Functions } from "./protocol.ts";

/** These change nothing that lasts, so the whole module can be asked the same if the first part gives up. */
const repeatable = ["validate", "looksLikeMessage"];

/** The rest is fetched after this many milliseconds without a call, so that it does not slow the first verdict. */
const quietMs = 100;

declare let jobsetcheck: Functions;

/**
 * Starts the first part, and stands in for the global jobsetcheck until the whole module defines it anew.
 * startWhole is called once. What it promises takes each call that the first part cannot answer.
 */
export async function startFirstPart(part: Promise<Response>, startWhole: () => Promise<Call>): Promise<void> {
  const go = new Go();
  // With no timers it runs only inside a call, so it is a call that throws when a function is missing.
  const gojs = { ...go.importObject.gojs, "runtime.scheduleTimeoutEvent": () => {} };
  const { instance } = await WebAssembly.instantiateStreaming(part, { gojs });
  const exited = go.run(instance);
  if (typeof jobsetcheck !== "object") throw await exited.then(() => new Error("the program ended"));
  jobsetcheck = standIn(jobsetcheck, startWhole);
}

function standIn(functions: Functions, startWhole: () => Promise<Call>): Functions {
  let usable = true;
  let starting: Promise<Call> | undefined;
  const whole = () => (starting ??= startWhole());
  let quiet = setTimeout(whole, quietMs);

  const call: Call = async (method, argument, bytes) => {
    if (usable && repeatable.includes(method)) {
      clearTimeout(quiet);
      try {
        const answer = functions[method](argument);
        quiet = setTimeout(whole, quietMs);
        return answer;
      } catch {
        // Go was stopped in mid-call, and must not run again.
        usable = false;
      }
    }
    return (await whole())(method, argument, bytes);
  };
  const methods = Object.keys(functions) as (keyof Functions)[];
  return Object.fromEntries(methods.map((method) => [method, call.bind(null, method)])) as Functions;
}
