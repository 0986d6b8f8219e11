/**
 * One rule for every tap: it counts only on a control that has been in sight for a moment, in the
 * same place and with the same words, and that no finger has just been near. So the second tap of
 * a double tap does nothing, and neither does one that was meant for what was there before.
 */

/** @import {Box} from "./boxes.js" */

import { boxOf, gap } from "./boxes.js";
import { byId } from "./dom.js";

/** Just over the longest that systems still call a double tap. */
const SETTLING_MS = 505;
/** In pixels: a control that shifts by less has not moved, and a finger strays this far. */
const SHIFT = 10;
const STRAY = 24;
const CONTROLS = "button, a, input, summary, [data-tappable]";
const SIDES = /** @type {const} */ (["left", "top", "right", "bottom"]);

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {string} words
 * @property {Box} box
 * @property {number} timeout
 * @property {number} since When it last settled.
 */

const sheet = byId("dialog-layer");
/** @type {Control[]} Those in sight. One that has a timeout is still settling. */
let controls = [];
/** @type {Control[] | undefined} Those that had settled when the finger came down. */
let aimedAt;
let nextSurvey = 0;

/** @param {HTMLElement} element */
function isInSight(element) {
  return (
    element.offsetWidth > 0 && (sheet.hidden || element.closest("#dialog-layer, #bar, #toast"))
  );
}

/** @param {Control} control */
function mark({ element, timeout }) {
  if (timeout) element.dataset.settling = "";
  else delete element.dataset.settling;
}

/** @param {Control} control */
function unsettle(control) {
  clearTimeout(control.timeout);
  control.timeout = window.setTimeout(() => {
    control.timeout = 0;
    control.since = performance.now();
    mark(control);
  }, SETTLING_MS);
  mark(control);
}

/** A control that was drawn anew, with the same words in the same place, is the same control. */
function survey() {
  cancelAnimationFrame(nextSurvey);
  nextSurvey = 0;
  const gone = new Set(controls);
  const come = new Set();
  const elements = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(CONTROLS)]);
  controls = elements.filter(isInSight).map((element) => {
    const box = boxOf(element);
    const label = element.getAttribute("aria-label") || element.textContent || "";
    const words = "tappable" in element.dataset ? element.id : label;
    const same = [...gone].find(
      (old) => old.words === words && SIDES.every((s) => Math.abs(old.box[s] - box[s]) < SHIFT),
    );
    const control = Object.assign(same || { words, box, timeout: 0, since: 0 }, { element });
    if (!gone.delete(control)) come.add(control);
    return control;
  });
  for (const old of gone) clearTimeout(old.timeout);
  for (const control of controls) {
    const isUncovered = [...gone].some((old) => gap(old.box, control.box) < -SHIFT);
    if (come.has(control) || isUncovered) unsettle(control);
    else mark(control);
  }
}

function surveySoon() {
  nextSurvey = nextSurvey || requestAnimationFrame(survey);
}

function settled() {
  if (nextSurvey) survey();
  return controls.filter((control) => !control.timeout);
}

/** @param {MouseEvent} event */
function judge(event) {
  const ready = settled().filter((control) => !aimedAt || aimedAt.includes(control));
  aimedAt = undefined;
  const element = event.target instanceof Element && event.target.closest(CONTROLS);
  // A key goes to what has the focus, wherever that is.
  if (!(element && event.detail)) return;
  if (!ready.some((control) => control.element === element)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  // A second tap in a field only selects a word.
  if (element.matches("input:not([type=radio])")) return;
  const { clientX: x, clientY: y } = event;
  const finger = { left: x, top: y, right: x, bottom: y };
  for (const control of controls) {
    if (gap(control.element.getBoundingClientRect(), finger) < STRAY) unsettle(control);
  }
}

new MutationObserver(surveySoon).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["class", "style", "hidden", "open", "data-room"],
});
window.addEventListener("resize", surveySoon);
window.addEventListener("input", surveySoon);
window.addEventListener("click", judge, true);
window.addEventListener("pointerdown", (event) => {
  // A busy page hears of a finger long after it came down.
  aimedAt = settled().filter((control) => control.since <= event.timeStamp);
});
window.addEventListener("pointercancel", () => {
  aimedAt = undefined;
});
