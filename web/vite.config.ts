import { posix } from "node:path";
import { defineConfig } from "vite";
import { assetFileNames, engineForPrograms, generated } from "./tools/generated.ts";
import { offline } from "./tools/offline.ts";
import { pages } from "./tools/pages/plugin.ts";
import { runsFirst, script } from "./tools/script.ts";

const basePath = posix.join("/", process.env.BASE_PATH ?? "", "/");

export default defineConfig({
  // Relative addresses let the site live under any path.
  base: "./",
  plugins: [generated(), engineForPrograms(), pages(basePath), runsFirst("index.html", "src/page/started.ts"), script("src/embed/tag.ts", "embed.js"), offline()],
  worker: { format: "es", plugins: () => [generated()], rolldownOptions: { output: { assetFileNames } } },
  logLevel: "warn",
  build: {
    target: "es2022",
    rolldownOptions: {
      input: { checker: "index.html", embed: "embed/index.html", docs: "src/docs/main.ts", manual: "src/docs/docs.css" },
      output: { assetFileNames },
      checks: { bundlerTimings: false },
    },
    // The Content-Security-Policy admits files of this origin, not data: addresses.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    license: { fileName: "licenses/javascript.txt" },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 700,
  },
});
