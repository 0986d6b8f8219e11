/** The talk field. Whatever is typed at the table ends up here, and changes nothing else. */

import { byId } from "./dom.js";
import { send, shown, watch } from "./store.js";

const field = /** @type {HTMLInputElement} */ (byId("say"));

/**
 * A line that was refused comes back.
 * @param {string} draft
 */
export function restore(draft) {
  field.value = field.value || draft;
}

byId("talk-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = field.value.trim();
  if (!text || document.body.classList.contains("offline")) return;
  send({ talk: text, seen: shown.controls.turn || "" });
  field.value = "";
});

watch(["is_alone"], () => {
  byId("talk-form").classList.toggle("alone", Boolean(shown.is_alone));
});

field.addEventListener("keydown", (event) => {
  if (event.key === "Escape") field.blur();
});

document.addEventListener("keydown", (event) => {
  const isText = event.key.length === 1 && event.key !== " " && !(event.ctrlKey || event.metaKey);
  if (isText && shown.room === "table" && !shown.dialog) field.focus();
});
