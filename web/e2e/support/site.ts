import { readFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { generatedDir } from "../../tools/paths.ts";

/** The rules that the site was built from. */
export const rules = JSON.parse(readFileSync(join(generatedDir, "rules.json"), "utf8"));

export const ruleNamed = (id) => rules.find((rule) => rule.id === id);

/** A rule whose failing example is rejected, and which offers a fix. */
export const conflict = ruleNamed("topology-annotation-conflict");

/** Waits for the engine's own verdict. */
export const expectVerdict = (scope, verdict) => expect(scope.locator("[data-verdict]:not([data-early])")).toHaveAttribute("data-verdict", verdict);

export const isEngine = (url) => /\/engine\.wasm-/.test(String(url));

/** Collects what goes wrong in a page: exceptions, and errors in the console such as refusals by the policy. */
export function watchErrors(page) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(`${message.text()} ${message.location().url}`));
  return errors;
}

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html.slice(0, 100))}`)).toEqual([]);
}
