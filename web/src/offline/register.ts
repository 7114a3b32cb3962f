import { effect } from "@preact/signals";

/** Has a service worker save the site, once settled() holds: doing so earlier would slow the first verdict. */
export function saveSiteWhen(settled: () => boolean): void {
  effect(function () {
    if (!settled()) return;
    this.dispose();
    // The API is absent outside secure contexts and may be refused. The site then needs the network.
    if ("serviceWorker" in navigator) navigator.serviceWorker.register("sw.js").catch(() => undefined);
  });
}
