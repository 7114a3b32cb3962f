// Only the checker registers: a reader of a rule page or an embed has not asked for the engine.
addEventListener("load", () => {
  // The API is absent outside secure contexts and may be refused. The site then needs the network.
  if ("serviceWorker" in navigator) navigator.serviceWorker.register("sw.js").catch(() => undefined);
});
