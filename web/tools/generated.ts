import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { lateSchemas } from "./engine/late-schemas.ts";
import { exampleKinds } from "./example-files.ts";
import { generatedDir } from "./paths.ts";

// Not ".br" or ".gz": some servers would add a Content-Encoding to those, and the page would unpack it twice.
const firstPart = join(generatedDir, "engine.wasm.brotli");
const rest = join(generatedDir, "engine-rest.brotli");
const gzipName = "engine.wasm.gzip";

const exportUrl = (name: string, file: string) => `export { default as ${name} } from ${JSON.stringify(`${file}?url`)};`;

const modules: Record<string, () => string> = {
  "virtual:engine": () =>
    exportUrl("firstPartUrl", firstPart) + exportUrl("restUrl", rest) + `export const engineBytes = ${statSync(firstPart).size + statSync(rest).size};`,
  "virtual:schemas": () =>
    lateSchemas.map(({ path }, i) => `import url${i} from ${JSON.stringify(`${path}?url`)};`).join("") +
    `export const schemaUrls = {${lateSchemas.map(({ name }, i) => `${JSON.stringify(name)}: url${i}`).join()}};`,
  "virtual:examples": () =>
    exportUrl("examplesUrl", join(generatedDir, "examples.json.gzip")) +
    exportUrl("messagesUrl", join(generatedDir, "messages.json.gzip")) +
    `export const exampleKinds = ${JSON.stringify(exampleKinds())};`,
  "virtual:descriptions": () => exportUrl("descriptionsUrl", join(generatedDir, "descriptions.json")),
  "virtual:go-runtime": () => `import ${JSON.stringify(join(generatedDir, "wasm_exec.js"))};`,
};

/** Provides the modules that src/types/generated.d.ts declares. */
export function generated(): Plugin {
  return {
    name: "generated",
    resolveId: (id) => (Object.hasOwn(modules, id) ? `\0${id}` : undefined),
    load: (id) => (id.startsWith("\0virtual:") ? modules[id.slice(1)]?.() : undefined),
  };
}

/** Ships the engine as gzip too. The page does not load it: it is for the programs that docs/formats.md describes. */
export function engineForPrograms(): Plugin {
  return {
    name: "engine-for-programs",
    buildStart() {
      this.emitFile({ type: "asset", name: gzipName, source: readFileSync(join(generatedDir, gzipName)) });
    },
  };
}

export const isForPrograms = (file: string) => /^assets\/engine\.wasm-/.test(file);

/** Those programs take the one file in assets/ whose name starts with "engine.wasm", so the page's own have a folder. */
export const assetFileNames = ({ names }: { names: string[] }) => `assets/${names[0]?.endsWith(".brotli") ? "packed/" : ""}[name]-[hash][extname]`;
