const WORKER = "/service-worker.js";

/** Register the worker that shows the offline page. Browsers allow one only on HTTPS and localhost. */
export function installWorker() {
  // The page's security policy takes a script's address only from this named rule.
  const rule = /** @type {any} */ (window).trustedTypes?.createPolicy("service-worker", {
    createScriptURL: () => WORKER,
  });
  navigator.serviceWorker?.register(rule?.createScriptURL("") ?? WORKER).catch(console.warn);
}
