import { expect, test } from "vitest";
import { matchKnown } from "./known-messages.ts";

const known = {
  patterns: [
    { pattern: "field is immutable", rules: ["any-field"] },
    { pattern: 'spec.jobs: Invalid value: "*": field is immutable', rules: ["jobs", "any-field"] },
  ],
  rules: { "any-field": { rule: "any-field" }, jobs: { rule: "jobs" } },
};

test.each([
  ['denied: spec.jobs: Invalid value: \\"a\\": field is\n  immutable', ["jobs", "any-field"]],
  ["Field is immutable, says spec.jobs: Invalid value: :", ["any-field"]],
  ["field is", []],
])("%j is explained by %j", (message, rules) => {
  expect(matchKnown(message, known).map(({ rule }) => rule)).toEqual(rules);
});
