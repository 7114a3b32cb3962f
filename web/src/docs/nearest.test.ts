import { expect, test } from "vitest";
import { nearestIds } from "./nearest.ts";

const ids = ["invalid-name", "leader-missing", "topology-annotation-conflict", "unknown-field"];

test.each([
  ["unknwon-feild", "unknown-field"],
  ["topology-annot", "topology-annotation-conflict"],
])("%s is nearest to %s", (name, id) => {
  expect(nearestIds(name, ids)[0]).toBe(id);
});

test("nothing is near a name unlike every id", () => {
  expect(nearestIds("zebra-crossing", ids)).toEqual([]);
});
