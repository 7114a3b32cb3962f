import { join } from "node:path";

export const webDir = join(import.meta.dirname, "..");
export const repoDir = join(webDir, "..");
export const docsDir = join(repoDir, "docs");
export const distDir = join(webDir, "dist");
/** What the Makefile has Go produce for the site. */
export const generatedDir = join(webDir, "generated");
