/** What crosses the felt, and what is called out over it. None of it is needed to follow a game. */

/** @import {Fly, Motion} from "../types.js" */

import { boxOf, gap } from "../boxes.js";
import { byId, drawing, make, removeAll } from "../dom.js";
import { queue } from "../jobs.js";
import { sound, speak } from "../sound.js";
import { isStill } from "../store.js";
import { footOf, placeOf, spot } from "./spots.js";

/** Of a step's time, the share spent in the air. */
const IN_THE_AIR = 0.62;
const [SHORTEST_MS, LONGEST_MS] = [260, 1000];
const FOLLOW_MS = 70;
const MOST_AT_ONCE = 5;
const KEYFRAMES = 16;
const SHOUT_MS = 1500;
const BUBBLE_MS = 6000;
const EDGE = 4;

const air = byId("air");

/**
 * @param {Motion[]} motions
 * @param {number} seconds
 * @returns {number} The milliseconds until it has all landed.
 */
export function launch(motions, seconds) {
  const flights = motions.filter((motion) => motion.type === "fly");
  if (!flights.length || isStill()) return 0;
  const duration = Math.min(LONGEST_MS, Math.max(SHORTEST_MS, seconds * 1000 * IN_THE_AIR));
  flights.forEach((flight, index) => {
    queue(() => fly(flight, duration, flight.over ? index * FOLLOW_MS : 0));
  });
  return Math.min(duration, seconds * 1000);
}

/** @param {Motion[]} motions */
export function land(motions) {
  const flight = motions.find((motion) => motion.type === "fly");
  if (flight) sound(isCard(flight) ? "card" : "coin");
  for (const motion of motions) {
    if (motion.type === "call") {
      if (document.body.classList.contains("tv")) speak(motion);
    } else if (motion.type === "shout") {
      const shout = make("span", motion.at ? "shout" : "shout great", motion.text);
      shout.dataset.tone = motion.tone || "gold";
      float(shout, motion.at || "", SHOUT_MS);
      if (!flight) sound("shout");
    }
  }
}

/**
 * @param {number} seat
 * @param {string} text
 */
export function bubble(seat, text) {
  const name = `seat-${seat}`;
  removeAll(air, `.bubble[data-for="${name}"]`);
  if (!spot(name)) return;
  const element = make("span", "bubble", make("span", "", text));
  element.dataset.for = name;
  float(element, name, BUBBLE_MS);
  // Half a sentence is worse than none, and the log has it whole.
  for (const other of /** @type {HTMLElement[]} */ ([...air.querySelectorAll(".bubble")])) {
    if (other !== element && gap(boxOf(other), boxOf(element)) < 0) other.remove();
  }
}

/**
 * Just above a spot or, at the top of the table, just below it and its name. Never off the edge.
 * @param {HTMLElement} element
 * @param {string} at
 * @param {number} milliseconds
 */
function float(element, at, milliseconds) {
  air.append(element);
  const { x, y, height } = placeOf(at);
  const { offsetWidth: wide, offsetHeight: tall } = element;
  const left = Math.max(EDGE, Math.min(x - wide / 2, air.clientWidth - wide - EDGE));
  const above = y - height / 2 - tall - EDGE;
  element.classList.toggle("below", above < 0);
  element.style.left = `${left}px`;
  element.style.top = `${above < 0 ? Math.max(y + height / 2, footOf(at)) + EDGE : above}px`;
  element.style.setProperty("--tail", `${x - left}px`);
  setTimeout(() => element.remove(), milliseconds);
}

/** @param {Fly} flight */
function isCard(flight) {
  return flight.thing.startsWith("card-");
}

/**
 * @param {Fly} flight
 * @param {number} duration
 * @param {number} delay
 */
function fly(flight, duration, delay) {
  const origin = spot(flight.thing) ? flight.thing : flight.origin;
  const [from, to] = [placeOf(origin), placeOf(flight.target)];
  const [lifted, jumped] = [spot(origin), flight.over ? spot(flight.over) : undefined];
  const halfway = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  // Bowed to one side, so that two cards which change places pass each other.
  const peak = flight.over
    ? placeOf(flight.over)
    : { x: halfway.x + (to.y - from.y) / 9, y: halfway.y - (to.x - from.x) / 9 };
  const things = Array.from({ length: Math.min(flight.count || 1, MOST_AT_ONCE) }, () => {
    const element = make("span", "flying", drawing(flight.thing));
    element.dataset.thing = isCard(flight) ? "card" : flight.thing;
    return element;
  });
  air.append(...things);
  const { offsetWidth: wide = 1, offsetHeight: tall = 0 } = things[0] || {};
  /** @param {HTMLElement | undefined} end @param {number} width */
  const scaleAt = (end, width) =>
    isCard(flight) && end && end.matches(".card") ? width / wide : 0.75;
  const [first, last] = [scaleAt(lifted, from.width), scaleAt(spot(flight.target), to.width)];
  const spin = isCard(flight) ? 12 : -18;
  const keyframes = Array.from({ length: KEYFRAMES + 1 }, (_, n) => {
    const t = n / KEYFRAMES;
    const lift = 4 * t * (1 - t);
    const x = from.x + (to.x - from.x) * t + (peak.x - halfway.x) * lift;
    const y = from.y + (to.y - from.y) * t + (peak.y - halfway.y) * lift;
    const scale = first + (last - first) * t + lift * (isCard(flight) ? 0.15 : 0.7);
    const facing = flight.thing === "horse" && to.x < from.x ? -1 : 1;
    // A leap at the top of the table must not go under the bar.
    const lowered = Math.max(y, Math.min((tall * scale) / 2, y + lift * tall));
    const place = `translate(${x}px, ${lowered}px) translate(-50%, -50%)`;
    return {
      opacity: 1,
      transform: `${place} scale(${scale * facing}, ${scale}) rotate(${lift * spin}deg)`,
    };
  });
  const timing = { duration, delay, easing: "cubic-bezier(0.4, 0, 0.3, 1)" };
  things.forEach((element, n) => {
    const following = { ...timing, delay: delay + n * FOLLOW_MS };
    element.animate(keyframes, following).onfinish = () => element.remove();
  });
  if (isCard(flight) && lifted && lifted.matches(".hand .card, .lying")) {
    lifted.animate({ opacity: [0, 0] }, timing);
  }
  if (jumped) jumped.animate({ transform: ["none", "scale(0.75)", "none"] }, timing);
}
