/** The words of an address that leads nowhere, such as "quota-exceded" for /rule/quota-exceded.html. */
export function wordsOfAddress(path: string, basePath: string): string {
  const below = path.startsWith(basePath) ? path.slice(basePath.length) : path;
  // Unlike decodeURIComponent, this takes a stray "%".
  const decoded = new URLSearchParams(`path=${below.replaceAll("&", " ")}`).get("path") ?? "";
  const steps = decoded.replace(/(\/index)?\.(html?|md)$/i, "").split("/");
  return steps.filter((step) => step && !/^(rules?|docs?)$/i.test(step)).join(" ");
}
