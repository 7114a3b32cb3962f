/** What an embed's fragment may say beside its input. docs/embed.md describes each. */
export const settingNames = ["theme", "accent", "readonly", "autorun"];

export interface Settings {
  theme?: "light" | "dark";
  accent?: string;
  readOnly: boolean;
  autorun: boolean;
}

/** A switch is on by being there, unless its value says no. */
export const isOn = (value: string | null) => value !== null && !/^\s*(false|no|off|0)\s*$/i.test(value);

export function readSettings(fragment: string): Settings {
  const parameters = new URLSearchParams(fragment.slice(1));
  const theme = parameters.get("theme");
  return {
    theme: theme === "light" || theme === "dark" ? theme : undefined,
    accent: parameters.get("accent") ?? undefined,
    readOnly: isOn(parameters.get("readonly")),
    autorun: isOn(parameters.get("autorun")),
  };
}
