/** Frames as they come, shown at the pace of their steps, so that cause comes before effect. */

/** @import {Frame, Parts, Step} from "./types.js" */

import { land, launch } from "./felt/motion.js";
import { queue } from "./jobs.js";
import { recall, recount, tell } from "./log.js";
import { show, showOnly } from "./store.js";

/** Seconds that the page may be behind the table before it skips ahead. */
const MOST_BEHIND = 0.6;
const PERSONAL = ["words", "preferences", "dialog", "last_line"];

/** @type {Step[]} */
const waiting = [];
/** @type {{ends: number, timeout: number, finish: () => void} | null} */
let playing = null;

/** @param {Frame} frame */
export function play(frame) {
  const { now = {}, later = {}, steps = [], talk, story } = frame;
  for (const parts of [now, later]) {
    // From the hub's clock to the page's own, which nobody can set wrong.
    if (parts.deadline) parts.deadline += performance.now() / 1000 - (frame.clock || 0);
  }
  const isElsewhere = frame.is_whole || "room" in now;
  if (isElsewhere || (steps.length && secondsBehind() > MOST_BEHIND)) skip();
  if (frame.is_whole) showOnly(now);
  else if (!playing) show(now);
  else {
    // What is about the table must not overtake the steps that are still to be shown.
    show(only(now, (name) => PERSONAL.includes(name)));
    const parts = only(now, (name) => !PERSONAL.includes(name));
    waiting.push({ seconds: 0, motions: [], lines: [], parts });
  }
  if (story) queue(() => recount(story));
  if (talk) queue(() => recall(talk, frame.unread || 0));
  queue(() => tell(frame.lines || []));
  waiting.push(...steps, { seconds: 0, motions: [], lines: frame.last_lines || [], parts: later });
  if (document.hidden) skip();
  else if (!playing) next();
}

/**
 * @param {Parts} parts
 * @param {(name: string) => boolean} isWanted
 */
function only(parts, isWanted) {
  const wanted = Object.entries(parts).filter(([name]) => isWanted(name));
  return /** @type {Parts} */ (
    Object.assign({}, ...wanted.map(([name, part]) => ({ [name]: part })))
  );
}

function secondsBehind() {
  const left = playing ? Math.max(0, playing.ends - performance.now()) / 1000 : 0;
  return waiting.reduce((sum, step) => sum + step.seconds, left);
}

/** @param {Step} step */
function settle(step) {
  show(step.parts);
  queue(() => tell(step.lines));
}

/** @param {number} start When the step is due to begin, so that lateness does not add up. */
function next(start = performance.now()) {
  playing = null;
  while (waiting[0] && !waiting[0].seconds) settle(/** @type {Step} */ (waiting.shift()));
  const step = waiting.shift();
  if (!step) return;
  const ends = start + step.seconds * 1000;
  const flight = launch(step.motions, step.seconds);
  const arrive = () => {
    settle(step);
    queue(() => land(step.motions));
    const timeout = window.setTimeout(() => next(ends), ends - performance.now());
    playing = { ends, timeout, finish: () => {} };
  };
  if (!flight) arrive();
  else playing = { ends, timeout: window.setTimeout(arrive, flight), finish: () => settle(step) };
}

function skip() {
  if (playing) {
    clearTimeout(playing.timeout);
    playing.finish();
    playing = null;
  }
  for (const step of waiting.splice(0)) settle(step);
}

document.addEventListener("visibilitychange", skip);
