import { defineConfig } from "vite";
import { generated } from "./tools/generated.ts";

export default defineConfig({
  // Relative addresses let the site live under any path.
  base: "./",
  plugins: [generated()],
  worker: { format: "es", plugins: () => [generated()] },
  build: {
    target: "es2022",
    // The Content-Security-Policy admits files of this origin, not data: addresses.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 700,
  },
});
