import type { Engine } from "./client.ts";
import sample from "../../../wasm/warm-up.yaml?raw";

/**
 * Checks a sample, so that schemas are loaded and code is compiled before the user's next paste or key.
 * It goes a document at a time and ends once there is real work, which then waits for one step at most.
 */
export async function warmUp(engine: Engine, hasRealWork: () => boolean): Promise<void> {
  const documents = sample.split("\n---\n");
  for (let n = 1; n <= documents.length && !hasRealWork(); n++) {
    const text = documents.slice(0, n).join("\n---\n");
    await engine.call("looksLikeMessage", text);
    await engine.call("validate", { files: [{ name: "warm-up.yaml", text }] });
  }
}
