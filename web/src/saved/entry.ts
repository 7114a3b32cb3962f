import type { Verdict } from "../engine/types.ts";
import type { Work } from "../work.ts";

/** An entry without its work. wasm/internal/saved documents the fields. */
export interface Summary {
  version: 1;
  id: string;
  kind: "draft" | "opened" | "named";
  name: string;
  updated: number;
  verdict?: Verdict;
}

export interface Entry extends Summary {
  work: Work;
}

/** Not randomUUID, which a page served over plain HTTP lacks. */
export const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("");
