import { useRef } from "preact/hooks";
import type { Variable } from "../engine/types.ts";
import { Section } from "../results/parts.tsx";
import { Paged } from "../ui/Paged.tsx";
import { valueNames, valuesOf } from "../values.ts";
import type { Work } from "../work.ts";
import type { Session } from "./session.ts";

type Field = Pick<Variable, "name" | "needed">;

/**
 * The variables of the text, and of every value that the work holds. They are read once for each text:
 * a value such as a lone quote changes what the engine finds, and a field must not move while it is typed in.
 */
export function useFields(session: Session): Field[] {
  const answer = session.checker.answer.value;
  const read = useRef<{ work?: Work; fields: Field[] }>({ fields: [] });
  const { work } = read.current;
  if (!answer) read.current = { fields: [] };
  else if (answer.work.files !== work?.files || answer.work.old !== work.old || read.current.fields.length === 0) {
    const found = answer.kind === "report" ? (answer.report.variables ?? []) : [];
    const others = valueNames(answer.work).filter((name) => !found.some((variable) => variable.name === name));
    read.current = { work: answer.work, fields: [...found.toSorted((a, b) => Number(b.needed) - Number(a.needed)), ...others.map((name) => ({ name, needed: false }))] };
  }
  return read.current.fields;
}

/** A field for each ${NAME}. A blank field supplies no value, unless Empty is pressed. */
export function Variables({ session, fields }: { session: Session; fields: Field[] }) {
  const values = new Map(valuesOf(session.work.value));
  const set = (name: string, value: string | undefined) => {
    if (value === undefined) values.delete(name);
    else values.set(name, value);
    session.setOptions({ values: Object.fromEntries(values) }, "typed");
  };
  return (
    <Section title="Variables">
      <Paged items={fields} size={12}>
        {(shown) => (
          <div class="variables">
            {shown.map(({ name, needed }) => {
              const empty = values.get(name) === "";
              return (
                <div key={name}>
                  <label>
                    <code>{name}</code>
                    <input
                      class="field"
                      value={values.get(name) ?? ""}
                      placeholder={empty ? "empty" : needed ? "needs a value" : "optional: may be for the shell"}
                      autocapitalize="off"
                      autocomplete="off"
                      spellcheck={false}
                      onInput={(event) => set(name, event.currentTarget.value || undefined)}
                    />
                  </label>
                  <button type="button" class="button" aria-pressed={empty} title="Replace it with nothing" onClick={() => set(name, empty ? undefined : "")}>
                    Empty<span class="visually-hidden"> {name}</span>
                  </button>
                </div>
              );
            })}
          </div>
        )}
      </Paged>
    </Section>
  );
}
