import { mapBodies, Reader, Section, section, trap, type Module } from "./binary.ts";

/** Empties the packages' initialisers, which a snapshot has run for good. packages holds their import paths. */
export function withoutInitialisers(module: Module, packages: string[]): Module {
  // As the linker spells them. Without this list, a method named init would pass for an initialiser.
  const spelt = new Set(packages.map((path) => path.replace(/[^\w.]/g, "_")));
  const names = functionNames(module);
  return mapBodies(module, (body, index) => {
    const owner = /^(.+?)(\.map)?\.init(\.\d+)?$/.exec(names[index] ?? "")?.[1];
    return owner && spelt.has(owner) ? trap : body;
  });
}

/** Go's name section lists the module's own functions in order, and nothing else. */
function functionNames(module: Module): string[] {
  const reader = section(module, Section.custom);
  if (reader.text() !== "name" || reader.byte() !== 1) throw new Error("the module does not name its functions");
  const names = new Reader(reader.sized()).vector((entry) => ({ index: entry.number(), name: entry.text() }));
  if (names.length !== section(module, Section.code).number()) throw new Error("the module's names do not match its functions");
  return names.map(({ name }) => name);
}
