import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Example } from "../src/types/example.ts";
import { docsDir } from "./paths.ts";

/** The files of a folder in docs/examples. The first line of each is its title, as a comment. */
export function exampleFiles(folder: NonNullable<Example["folder"]>): Example[] {
  const path = join(docsDir, "examples", folder);
  const names = readdirSync(path).filter((name) => name.endsWith(".yaml"));
  return names.sort().map((name) => {
    const text = readFileSync(join(path, name), "utf8");
    const title = /^# (.+)/.exec(text)?.[1];
    if (!title) throw new Error(`${join(path, name)} must start with "# Title"`);
    return { id: basename(name, ".yaml"), title, folder, text, options: {} };
  });
}

/** The kinds that have an example, JobSet first. A file is named after its kind. */
export function exampleKinds(): { id: string; kind: string }[] {
  const kinds = exampleFiles("kinds").flatMap(({ id, text }) => {
    const kind = [...text.matchAll(/^kind: (\w+)/gm)].map(([, name = ""]) => name).find((name) => name.toLowerCase() === id);
    return kind ? [{ id, kind }] : [];
  });
  return kinds.sort((a, b) => Number(b.id === "jobset") - Number(a.id === "jobset"));
}
