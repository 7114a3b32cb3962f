import { join } from "node:path";
import { build, type Plugin, type Rolldown } from "vite";
import { webDir } from "./paths.ts";

/** Bundles a module into one classic script, for the files that must keep their names. */
export async function bundleScript(entry: string, define: Record<string, string> = {}): Promise<string> {
  const [result] = (await build({
    configFile: false,
    logLevel: "warn",
    define,
    build: { write: false, target: "es2022", lib: { entry: join(webDir, entry), formats: ["iife"], name: "jobsetcheck" } },
  })) as [Rolldown.RolldownOutput];
  return result.output[0].code;
}

/** Has a page run one of its modules as soon as that arrives. Vite would merge a second script tag into the first. */
export function runsFirst(page: string, entry: string): Plugin {
  const id = join(webDir, entry);
  return {
    name: `run ${entry} first`,
    buildStart() {
      this.emitFile({ type: "chunk", id, preserveSignature: "allow-extension" });
    },
    transformIndexHtml(html, { filename, bundle = {} }) {
      if (filename !== join(webDir, page)) return html;
      const chunk = Object.values(bundle).find((file) => file.type === "chunk" && file.moduleIds.includes(id));
      if (chunk?.type !== "chunk" || chunk.moduleIds.length > 1) throw new Error(`${entry} has no chunk of its own`);
      if (!html.includes("<script ")) throw new Error(`${page} has no script`);
      return html.replace("<script ", `<script type="module" async crossorigin src="./${chunk.fileName}"></script>\n    $&`);
    },
  };
}

/** Adds such a script to the site. */
export function script(entry: string, fileName: string): Plugin {
  return {
    name: `script ${fileName}`,
    async generateBundle() {
      this.emitFile({ type: "asset", fileName, source: await bundleScript(entry) });
    },
  };
}
