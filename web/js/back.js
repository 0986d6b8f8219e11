/** The address bar, and Back, which closes what lies over the table before it leaves the page. */

import { shown, watch } from "./store.js";

/** @type {Record<string, () => unknown>} */
const closers = {};
const TOPMOST_FIRST = /** @type {const} */ (["dialog", "log", "replay"]);

/**
 * @param {typeof TOPMOST_FIRST[number]} layer
 * @param {() => unknown} close It says whether there was anything to close.
 */
export function onBack(layer, close) {
  closers[layer] = close;
}

/** Call it when a layer has opened. One entry in the history serves them all. */
export function catchBack() {
  if (!remembered().isOver) history.pushState({ ...remembered(), isOver: true }, "");
}

/**
 * What the tab's history holds. It outlasts a reload, even where a browser stores nothing else.
 * @returns {{isOver?: boolean, token?: string}}
 */
export function remembered() {
  return history.state || {};
}

/** @param {{token?: string}} more */
export function remember(more = {}) {
  history.replaceState({ ...remembered(), ...more }, "", shown.path);
}

window.addEventListener("popstate", () => {
  remember();
  if (remembered().isOver) return;
  // Forward again, since a new entry that no tap had asked for would be skipped next time.
  if (TOPMOST_FIRST.some((layer) => closers[layer]())) history.forward();
  else history.back();
});

watch(["path"], () => remember());
