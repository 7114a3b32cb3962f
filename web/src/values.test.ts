import { expect, test } from "vitest";
import names from "../../validator/testdata/secret-names.json";
import { secretNames, withUsedValues } from "./values.ts";
import { plainWork } from "./work.ts";

test("the page takes the same names for secrets as the command line", () => {
  const values = Object.fromEntries([...names.secret, ...names.plain].map((name) => [name, "x"]));
  expect(secretNames(plainWork({ text: "", options: { values } }))).toEqual(names.secret.toSorted());
});

test("a value lasts only while some text names its variable", () => {
  const work = plainWork({ text: "a: ${A} $BB", old: "c: $C", options: { values: { A: "1", B: "2", C: "3" } } });
  expect(withUsedValues(work).options.values).toEqual({ A: "1", C: "3" });
});
