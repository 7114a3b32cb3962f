// The values of variables. They may be secrets, so they last only as long as the text that names them, and are shared by choice.

import { allFiles, type InputFile, type Work } from "./work.ts";

const variable = /\$(?:\{([A-Za-z_]\w*)\}|([A-Za-z_]\w*))/g;

/** Its twin is in validator/link.go. validator/testdata/secret-names.json holds both to the same answers. */
const secretName = /secret|passw|passphrase|credential|private|webhook|(token|key|pass|pwd|auth|cert|dsn|(^|_)(pat|creds?))\d*(_|$)/i;

export const valueNames = (work: Work) => Object.keys(work.options.values ?? {}).sort();

/** The names of the values that look like secrets. */
export const secretNames = (work: Work) => valueNames(work).filter((name) => secretName.test(name) && work.options.values?.[name] !== "");

export function withValues(work: Work, values: [string, string][]): Work {
  return { ...work, options: { ...work.options, values: values.length > 0 ? Object.fromEntries(values) : undefined } };
}

export const valuesOf = (work: Work) => Object.entries(work.options.values ?? {});

/** Returns the same object if there is nothing to drop. */
export function withoutValues(work: Work, names: string[]): Work {
  return names.length === 0 ? work : withValues(work, valuesOf(work).filter(([name]) => !names.includes(name)));
}

/** Drops the values that none of the files has a variable for. */
export function withUsedValues(work: Work, files: InputFile[] = allFiles(work)): Work {
  const unused = new Set(valueNames(work));
  for (const { text } of unused.size > 0 ? files : []) {
    for (const [, braced, bare] of text.matchAll(variable)) unused.delete(braced ?? bare ?? "");
  }
  return withoutValues(work, [...unused]);
}

/** Takes over from earlier work the values that the files have variables for, and no value yet. */
export const withValuesFrom = (work: Work, earlier: Work) => withUsedValues(withValues(work, [...valuesOf(earlier), ...valuesOf(work)]));
