/** A dialog's fields. The server holds the values, but never overwrites what is being typed. */

/** @import {Dialog, Field, Request} from "./types.js" */

import { make, write } from "./dom.js";
import { send } from "./store.js";

const TYPING_PAUSE_MS = 300;

/** @type {Map<string, Request>} */
const unsent = new Map();
let pause = 0;

/** Send at once what is still waiting for a pause in the typing. */
export function flush() {
  clearTimeout(pause);
  for (const request of unsent.values()) send(request);
  unsent.clear();
}

/**
 * @param {HTMLElement} holder
 * @param {Dialog} dialog
 */
export function drawFields(holder, { id, fields = [], at_fault }) {
  const rows = /** @type {HTMLElement[]} */ ([...holder.children]);
  const wanted = fields.map((field) => {
    const shape = JSON.stringify([id, field.name, field.label, field.choices]);
    const row = rows.find((each) => each.dataset.shape === shape) || makeRow(id, field);
    row.dataset.shape = shape;
    update(row, field, field.name === at_fault);
    return row;
  });
  for (const row of rows) if (!wanted.includes(row)) row.remove();
  wanted.forEach((row, index) => {
    if (holder.children[index] !== row) holder.insertBefore(row, holder.children[index] || null);
  });
}

/**
 * @param {number} dialog
 * @param {Field} field
 */
function makeRow(dialog, { name, label, value, choices }) {
  const help = Object.assign(make("small", "help"), { id: `help-${name}` });
  /** @param {string} text */
  const filling = (text) => ({ dialog, field: name, text });
  if (choices) {
    const options = choices.map(([choice, words]) => {
      const radio = Object.assign(make("input"), { type: "radio", name, value: choice });
      radio.addEventListener("change", () => {
        flush();
        send(filling(choice));
      });
      return make("label", "choice", radio, make("span", "", words));
    });
    const legend = make("legend", "", label);
    return make("fieldset", "field", legend, make("div", "choices", ...options), help);
  }
  const input = Object.assign(make("input"), { id: `field-${name}`, value, autocomplete: "off" });
  input.setAttribute("aria-describedby", help.id);
  input.addEventListener("input", () => {
    clearTimeout(pause);
    pause = window.setTimeout(flush, TYPING_PAUSE_MS);
    unsent.set(name, filling(input.value));
  });
  const caption = Object.assign(make("label", "", label), { htmlFor: input.id });
  return make("div", "field typed", caption, input, help);
}

/**
 * @param {HTMLElement} row
 * @param {Field} field
 * @param {boolean} isAtFault
 */
function update(row, { name, value, help, placeholder = "" }, isAtFault) {
  write(/** @type {Element} */ (row.lastElementChild), help);
  for (const input of row.querySelectorAll("input")) {
    if (input.type === "radio") {
      input.checked = input.value === value;
      continue;
    }
    if (input !== document.activeElement && !unsent.has(name)) input.value = value;
    input.placeholder = placeholder;
    const wasAtFault = input.getAttribute("aria-invalid") === "true";
    input.setAttribute("aria-invalid", String(isAtFault));
    if (isAtFault && !wasAtFault) input.focus();
  }
}
