/** Open hands, where every card is in sight: the sizes at which they all fit. See open.css. */

import { byId } from "../dom.js";
import { layOutNow } from "../jobs.js";

/** The width of a card, in pixels: the least that shows a picture, and the least for mine. */
const [LEAST_CARD, LEAST_OWN_CARD] = [18, 26];
/** Mine are kept at least so large, while they fit in one row. */
const OWN_CARD = 38;
const LEAST_WIDE = 560;
const MOST_PILES_IN_LINE = 5;
const [LEAST_TYPE, USUAL_TYPE] = [11, 14];
const HALVINGS = 5;

const felt = byId("felt");
const list = byId("seats");
let last = { room: "", cards: 0, card: 0 };

/** @param {import("./ring.js").Size} size Of the felt. */
export function* fitOpenHands({ width, height }) {
  const isWide = width > Math.max(LEAST_WIDE, 1.1 * height);
  const stall = isWide
    ? Math.min(width / 52, height / 25)
    : Math.min(width / 24, Math.max(USUAL_TYPE, height / 28));
  felt.classList.toggle("wide", isWide);
  felt.style.setProperty("--stall", `${stall}px`);
  byId("piles").classList.toggle("many", byId("piles").childElementCount > MOST_PILES_IN_LINE);
  yield layOutNow(list);
  const inOneRow = (list.clientWidth - 8) / list.querySelectorAll(".me .card").length - 2;
  const own = Math.max(LEAST_OWN_CARD, Math.min(OWN_CARD, inOneRow));
  /** @param {number} card */
  const fits = (card) => {
    // Whole pixels, since each new size of type has its letters shaped again.
    const plate = Math.round(Math.max(LEAST_TYPE, 0.8 * stall, Math.min(stall, card / 2.4)));
    list.style.setProperty("--card", `${card}px`);
    list.style.setProperty("--own-card", `${Math.max(own, card * 1.4)}px`);
    list.style.setProperty("--plate", `${plate}px`);
    return list.scrollHeight <= list.clientHeight;
  };
  const room = [width, height, list.childElementCount].join();
  const cards = list.querySelectorAll(".card").length;
  const isAsRoomy = room === last.room && cards >= last.cards;
  last = { ...last, room, cards };
  // More cards can only make them smaller, and seldom do.
  if (isAsRoomy && (fits(last.card) || list.classList.contains("overflowing"))) return;
  yield;
  list.className = "overflowing";
  list.classList.toggle("tight", !fits(Math.max(LEAST_CARD, (isWide ? 2 : 1.4) * stall)));
  let [small, large] = [LEAST_CARD, stall * (isWide ? 5 : 3.2)];
  for (let n = 0; n < HALVINGS; n++) {
    yield;
    const middle = (small + large) / 2;
    if (fits(middle)) small = middle;
    else large = middle;
  }
  yield;
  const overflows = !fits(small);
  last.card = small;
  list.classList.toggle("overflowing", overflows);
  list.tabIndex = overflows ? 0 : -1;
  yield layOutNow(list);
}
