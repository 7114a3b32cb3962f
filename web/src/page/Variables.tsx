import type { Variable } from "../engine/types.ts";
import { Paged } from "../ui/Paged.tsx";
import type { Session } from "./session.ts";

/** A field for each ${NAME} in the text. An empty field supplies no value. */
export function Variables({ session, variables }: { session: Session; variables: Variable[] }) {
  const values = new Map(Object.entries(session.work.value.options.values ?? {}));
  const set = (name: string, value: string) => {
    if (value) values.set(name, value);
    else values.delete(name);
    session.setOptions({ values: Object.fromEntries(values) }, "typed");
  };
  return (
    <Paged items={variables.toSorted((a, b) => Number(b.needed) - Number(a.needed))} size={12}>
      {(shown) => (
        <div class="variables">
          {shown.map(({ name, needed }) => (
            <label key={name}>
              <code>{name}</code>
              <input
                class="field"
                value={values.get(name) ?? ""}
                placeholder={needed ? "needs a value" : "optional: may be for the shell"}
                autocapitalize="off"
                spellcheck={false}
                onInput={(event) => set(name, event.currentTarget.value)}
              />
            </label>
          ))}
        </div>
      )}
    </Paged>
  );
}
