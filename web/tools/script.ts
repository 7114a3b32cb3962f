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

/** Adds such a script to the site. */
export function script(entry: string, fileName: string): Plugin {
  return {
    name: `script ${fileName}`,
    async generateBundle() {
      this.emitFile({ type: "asset", fileName, source: await bundleScript(entry) });
    },
  };
}
