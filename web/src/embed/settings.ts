/** What an embed's fragment may say beside its input. docs/embed.md describes each. */
export const settingNames = ["theme", "accent", "readonly", "autorun"] as const;

export interface Settings {
  theme?: "light" | "dark";
  accent?: string;
  readOnly: boolean;
  autorun: boolean;
}

export function readSettings(fragment: string): Settings {
  const parameters = new URLSearchParams(fragment.slice(1));
  const isOn = (name: string) => ![null, "0", "false"].includes(parameters.get(name));
  const theme = parameters.get("theme");
  return {
    theme: theme === "light" || theme === "dark" ? theme : undefined,
    accent: parameters.get("accent") ?? undefined,
    readOnly: isOn("readonly"),
    autorun: isOn("autorun"),
  };
}
