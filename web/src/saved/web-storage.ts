// Web Storage as JSON. It may be denied or full: then nothing is read, and a write returns false.

type Area = "localStorage" | "sessionStorage";

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** The records whose keys start with a prefix. */
export class Records<T> {
  readonly #area: Area;
  readonly #prefix: string;

  constructor(area: Area, prefix: string) {
    this.#area = area;
    this.#prefix = prefix;
  }

  get(name = ""): T | undefined {
    return attempt(() => (JSON.parse(window[this.#area].getItem(this.#prefix + name) ?? "") as T | null) ?? undefined);
  }

  set(value: T, name = ""): boolean {
    return attempt(() => (window[this.#area].setItem(this.#prefix + name, JSON.stringify(value)), true)) ?? false;
  }

  delete(name = ""): void {
    attempt(() => window[this.#area].removeItem(this.#prefix + name));
  }

  names(): string[] {
    const keys = attempt(() => Object.keys(window[this.#area])) ?? [];
    return keys.filter((key) => key.startsWith(this.#prefix)).map((key) => key.slice(this.#prefix.length));
  }

  clear(): void {
    for (const name of this.names()) this.delete(name);
  }
}

/** A new value each time that everything is cleared. A tab that slept through it finds out from this. */
export const lastClearing = new Records<string>("localStorage", "jobsetcheck.cleared");
