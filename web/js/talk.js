/** The talk field. Whatever is typed at the table ends up here, and changes nothing else. */

/** @import {Sentence} from "./types.js" */

import { byId } from "./dom.js";
import { note } from "./notices.js";
import { send, shown, watch, word } from "./store.js";

const field = /** @type {HTMLInputElement} */ (byId("say"));
/** @type {{talk: string, seen: string, number: number}[]} Sent, and not yet known to have arrived. */
let onTheWay = [];
let count = 0;

/**
 * A line that was refused comes back.
 * @param {string} draft
 */
export function restore(draft) {
  field.value = field.value || draft;
}

/**
 * On a new socket. A command is only given back, since the table has moved on.
 * @param {Sentence[]} said A server that has forgotten this page may have heard a line all the same.
 */
export function sendAgain(said) {
  const isLost = (/** @type {string} */ talk) =>
    shown.last_line || !said.some(({ text, speaker }) => text === talk && isMe(speaker));
  const commands = onTheWay.filter(({ talk }) => talk.startsWith("/"));
  onTheWay = onTheWay.filter((line) => !commands.includes(line) && isLost(line.talk));
  for (const line of onTheWay) send(line);
  for (const { talk } of commands) {
    restore(talk);
    note(word("not_sent"), true);
  }
}

/** @param {string | undefined} name */
function isMe(name) {
  return !shown.mine.length || shown.mine.includes(shown.people.findIndex((p) => p.name === name));
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // A browser that blocks cookies blocks this too.
  }
}

byId("talk-form").addEventListener("submit", (event) => {
  event.preventDefault();
  // Or the next word's space would be a move.
  field.focus();
  const talk = field.value.trim();
  if (!talk || document.body.classList.contains("offline")) return;
  const line = { talk, seen: shown.controls.turn || "", number: ++count };
  onTheWay.push(line);
  send(line);
  field.value = "";
});

watch(["last_line"], () => {
  onTheWay = onTheWay.filter(({ number }) => number > (shown.last_line || 0));
});

// What has not been said yet outlasts a reload.
window.addEventListener("pagehide", () => {
  const unsaid = [...onTheWay.map(({ talk }) => talk), field.value].join(" ").trim();
  withStorage((storage) => storage.setItem("unsaid", unsaid));
});
withStorage((storage) => restore(storage.getItem("unsaid") || ""));

watch(["is_alone"], () => {
  byId("talk-form").classList.toggle("alone", Boolean(shown.is_alone));
});

for (const change of ["focus", "blur"]) {
  field.addEventListener(change, () =>
    byId("table").classList.toggle("writing", change === "focus"),
  );
}
field.addEventListener("keydown", (event) => {
  if (event.key === "Escape") field.blur();
});

document.addEventListener("keydown", (event) => {
  const isText = event.key.length === 1 && event.key !== " " && !(event.ctrlKey || event.metaKey);
  if (isText && shown.room === "table" && !shown.dialog) field.focus();
});
