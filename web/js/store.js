/** The parts that the page is showing, and who draws each. */

/** @import {Parts, Request, Shown} from "./types.js" */

import { queue } from "./jobs.js";

/** @typedef {(changed: string[]) => Iterable<void> | void} Draw A job: see jobs.js. */

/**
 * What stands for a part that the page does not have.
 * @type {Shown}
 */
const EMPTY = {
  words: {},
  preferences: { sound: false, animation: true },
  table: { game_id: "", title: "", terms: "", tagline: "", pack: "", hand: 0, emblem: [] },
  people: [],
  mine: [],
  controls: {},
};

export const shown = { ...EMPTY };

/** @type {{names: string[], draw: Draw}[]} */
const watchers = [];

/** @type {(request: Request) => void} */
let deliver = () => {};
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {string[]} names Each also stands for its numbered parts: `seat` for `seat-3`.
 * @param {Draw} draw
 */
export function watch(names, draw) {
  watchers.push({ names, draw });
}

/** @param {Parts} parts */
export function show(parts) {
  queue(() => drawParts(parts));
}

/**
 * These parts, and no others.
 * @param {Parts} parts
 */
export function showOnly(parts) {
  const gone = () => Object.assign({}, ...Object.keys(shown).map((name) => ({ [name]: null })));
  queue(() => drawParts({ ...gone(), ...parts }));
}

/** @param {Parts} parts */
function* drawParts(parts) {
  const held = /** @type {Record<string, unknown>} */ (shown);
  for (const [name, part] of Object.entries(parts)) {
    if (part === null) delete held[name];
    else held[name] = part;
  }
  Object.assign(shown, { ...EMPTY, ...shown });
  // First, since what is not displayed cannot be measured.
  if (parts.room) document.body.dataset.room = parts.room;
  for (const { names, draw } of watchers) {
    const changed = Object.keys(parts).filter((name) => names.includes(name.split("-")[0] || ""));
    if (!changed.length) continue;
    yield* draw(changed) || [];
    yield;
  }
}

/** @param {string} name */
export function word(name) {
  return shown.words[name] || "";
}

/** @param {Request} request */
export function send(request) {
  deliver(request);
}

/** @param {(request: Request) => void} sender */
export function sendWith(sender) {
  deliver = sender;
}

export function isStill() {
  return reducedMotion.matches || document.hidden || shown.preferences.animation === false;
}
