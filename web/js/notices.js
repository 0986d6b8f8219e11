/** What is said to me alone: a passing note, the banner for a lost connection, and a last word. */

import { byId, fill, make, unspoken, write } from "./dom.js";

const MS_A_CHARACTER = 60;
const LEAST_MS = 3500;

const toast = byId("toast");
let timeout = 0;

/** @param {string} text */
export function note(text, isRefusal = false) {
  raise(new Text(text), isRefusal);
}

/** @param {string} text What the log has just said, and a screen reader has read there. */
export function echo(text) {
  raise(unspoken(make("span", "", text)), false);
}

/**
 * @param {Node} words
 * @param {boolean} isRefusal
 */
function raise(words, isRefusal) {
  fill(toast, words);
  toast.classList.toggle("refusal", isRefusal);
  clearTimeout(timeout);
  const { length } = words.textContent || "";
  timeout = window.setTimeout(() => write(toast), LEAST_MS + length * MS_A_CHARACTER);
}

/** @param {string} text Empty to take it down. */
export function banner(text) {
  write(byId("banner"), text);
}

/** @param {string} text */
export function farewell(text) {
  banner("");
  write(byId("farewell-text"), text);
  document.body.dataset.room = "farewell";
  byId("dialog-layer").hidden = true;
  byId("farewell-text").focus();
}

toast.addEventListener("click", () => write(toast));
