// What simcord's page says of itself.

export const $ = (selector) => document.querySelector(selector);

export const status = () => window.simcordPreview;

export const isBusy = () => Boolean(status()?.pendingAction);

/** Calls `listener` with the status whenever the page has drawn, or begun or ended a request. */
export function watch(listener) {
  const observer = new MutationObserver(() => status() && listener(status()));
  observer.observe($("#preview-app"), { attributeFilter: ["aria-busy"] });
  observer.observe($("#action-status"), { childList: true });
}

/** The page drops whatever is sent while a request is under way, even one for suggestions. */
export function whenIdle(act) {
  if (isBusy()) setTimeout(whenIdle, 20, act);
  else act();
}
