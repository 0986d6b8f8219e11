/** The dialog on top of the server's stack. The table goes on behind it, with its timer in sight. */

/** @import {Dialog} from "./types.js" */

import { catchBack, onBack } from "./back.js";
import { drawBlock, drawItem } from "./blocks.js";
import { byId, fill, write } from "./dom.js";
import { drawFields, flush } from "./form.js";
import { sharing } from "./links.js";
import { send, shown, watch } from "./store.js";

const layer = byId("dialog-layer");
const box = byId("dialog");
const body = byId("dialog-body");
/** @type {Dialog | undefined} */
let drawn;
/** @type {Element | null} */
let opener = null;

function close() {
  flush();
  if (drawn) send({ dialog: drawn.id });
  return Boolean(drawn);
}

/**
 * @param {Dialog} dialog
 * @param {"blocks" | "items" | "to_copy"} part
 */
function differs(dialog, part) {
  return !drawn || JSON.stringify(dialog[part]) !== JSON.stringify(drawn[part]);
}

/** @param {Dialog} dialog */
function drawItems({ items = [], is_slim }) {
  const holder = byId("dialog-items");
  const focused = [...holder.children].indexOf(document.activeElement || box);
  const isQuestion = items.some((item) => item.is_main);
  const isTiled = items.some((item) => item.icon);
  holder.className = `items${isQuestion ? " answers" : ""}${isTiled ? " tiled" : ""}`;
  holder.classList.toggle("rows", !(isQuestion || isTiled || is_slim));
  fill(holder, ...items.map(drawItem));
  const same = holder.children[focused];
  if (same instanceof HTMLElement) same.focus();
}

function draw() {
  const { dialog } = shown;
  layer.hidden = !dialog;
  if (!dialog) {
    if (drawn && opener instanceof HTMLElement) opener.focus();
    drawn = undefined;
    return;
  }
  catchBack();
  if (!drawn) opener = document.activeElement;
  const isNew = !drawn || dialog.id !== drawn.id;
  if (isNew) drawn = undefined;
  box.classList.toggle("slim", Boolean(dialog.is_slim));
  write(byId("dialog-heading"), dialog.heading);
  if (differs(dialog, "blocks")) {
    fill(byId("dialog-blocks"), ...(dialog.blocks || []).map(drawBlock));
    if (dialog.from_the_end) body.scrollTop = body.scrollHeight;
  }
  if (differs(dialog, "items")) drawItems(dialog);
  if (differs(dialog, "to_copy")) {
    fill(byId("dialog-copy"), dialog.to_copy && sharing(dialog.to_copy));
  }
  drawFields(byId("dialog-fields"), dialog);
  write(byId("dialog-footnote"), dialog.footnote);
  write(byId("dialog-error"), dialog.error);
  write(byId("dialog-submit"), dialog.button);
  byId("dialog-submit").hidden = !dialog.button;
  drawn = dialog;
  if (!isNew) return;
  if (!dialog.from_the_end) body.scrollTop = 0;
  const question = (dialog.fields || []).length === 1 ? box.querySelector("input") : null;
  (question || box).focus();
}

/** @param {KeyboardEvent} event */
function keepFocusIn(event) {
  const stops = [...box.querySelectorAll("button, input, a, summary, [tabindex='0']")].filter(
    (each) => each instanceof HTMLElement && each.offsetParent,
  );
  const [edge, wrapTo] = event.shiftKey
    ? [stops[0], stops[stops.length - 1]]
    : [stops[stops.length - 1], stops[0]];
  const focused = document.activeElement;
  if (focused === edge || !box.contains(focused) || (focused === box && event.shiftKey)) {
    event.preventDefault();
    if (wrapTo instanceof HTMLElement) wrapTo.focus();
  }
}

watch(["dialog"], draw);
onBack("dialog", close);

byId("dialog-form").addEventListener("submit", (event) => {
  event.preventDefault();
  flush();
  if (drawn) send({ dialog: drawn.id, submit: true });
});
byId("dialog-close").addEventListener("click", close);
byId("dialog-turn").addEventListener("click", () => {
  flush();
  if (drawn) send({ dialog: drawn.id, to_table: true });
});
layer.addEventListener("click", (event) => event.target === layer && close());
document.addEventListener("keydown", (event) => {
  if (drawn && event.key === "Escape") close();
  if (drawn && event.key === "Tab") keepFocusIn(event);
});
