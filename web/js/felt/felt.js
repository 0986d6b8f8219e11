/** The felt during a game: seats round the rail with mine at the bottom, and piles in the middle. */

/** @import {Pile} from "../types.js" */
/** @import {Point, Size} from "./ring.js" */

import { need } from "../art.js";
import { byId, keepFirst, write } from "../dom.js";
import { layOutNow, queue } from "../jobs.js";
import { shown, watch } from "../store.js";
import { fitOpenHands } from "./open.js";
import { drawPiles, fitPiles } from "./piles.js";
import { arrange, clearings, scaled } from "./ring.js";
import { SeatView } from "./seats.js";

const USUAL_TEXT = 16;
const LEAST_OWN_TYPE = 13;
const LEAST_PILE_TYPE = 7.5;
const LEAST_HEADED_TYPE = 9;
const LARGEST_PILE_TYPE = 1.9;
/** Pixels, in its smallest type. */
const HEADLINE_LETTER = 7;
const MOST_LARGE_SEATS = 6;
const RAIL = 6;
const SEATS_AT_ONCE = 3;

const felt = byId("felt");
const middle = byId("middle");
const headline = byId("headline");
const list = byId("seats");
/** @type {SeatView[]} */
let seats = [];
let seatedFor = "";
let laidOutFor = "";
/** In this game so far, so that the piles do not move with every new one. */
let longestHeadline = 0;
/** @type {Pile | undefined} */
let offered;

/**
 * In units of type, for anyone's seat and for mine: see seats.css.
 * @param {number} hand
 * @returns {[Size, Size]}
 */
function shapes(hand) {
  const cards = Math.min(hand, 3);
  return [
    { width: cards > 1 ? 6.4 : 5.6, height: cards > 1 ? 6.9 : 6.3 },
    { width: [12.6, 11.4, 15, 18.4][cards] || 0, height: cards ? 6.6 : 3.9 },
  ];
}

function* layOut() {
  const size = { width: felt.clientWidth, height: felt.clientHeight - RAIL };
  const { table, piles = [], board } = shown;
  const [me] = shown.mine;
  const { is_open: isOpen = false } = table;
  const held = isOpen ? seats.map((seat) => seat.hand.childElementCount) : table.hand;
  const key = JSON.stringify([size, seatedFor, held, piles.length, !board, longestHeadline]);
  if (!size.width || key === laidOutFor) return yield* bringSeats();
  laidOutFor = key;
  const usual = Math.max(LEAST_OWN_TYPE, Math.min(size.width / 22, size.height / 27));
  // The reader's own size of text counts, as far as my seat stays on the table.
  const wanted = (usual * parseFloat(getComputedStyle(document.body).fontSize)) / USUAL_TEXT;
  const own = Math.max(usual, Math.min(wanted, size.width / 19, size.height / 19));
  // A crowd that changed its look all at once would hold a slow phone up.
  if (felt.classList.contains("hall") !== Boolean(board)) keepFirst(list, 0);
  felt.classList.toggle("hall", Boolean(board));
  felt.classList.toggle("open", isOpen);
  byId("table").classList.toggle("with-board", Boolean(board));
  felt.style.setProperty("--own", `${own}px`);
  /** @param {SeatView} seat It has a size of its own, so that each changes in its turn. */
  const resize = (seat) => seat.element.style.setProperty("--own", `${own}px`);
  if (board || isOpen || shown.centre) {
    felt.classList.remove("crowded");
    felt.dataset.seats = "full";
    byId("piles").classList.remove("stacked");
    headline.classList.remove("unseen");
    yield layOutNow(felt);
    yield* bringSeats(resize);
    if (isOpen) yield* fitOpenHands(size);
    return;
  }
  const [shape, myShape] = shapes(table.hand);
  const mine = me === undefined ? undefined : scaled(myShape, own);
  const others = me === undefined ? seats : [...seats.slice(me + 1), ...seats.slice(0, me)];
  const isRoomy = size.width > 2 * size.height && others.length <= MOST_LARGE_SEATS;
  const largest = Math.max(13, own * (mine ? 0.88 : isRoomy ? 1.5 : 1.05));
  const ring = arrange(size, others.length, shape, largest, mine);
  yield;
  if (felt.dataset.seats !== ring.kind) keepFirst(list, 0);
  felt.classList.toggle("crowded", ring.kind !== "full");
  felt.dataset.seats = ring.kind;
  byId("cloth").style.setProperty("--unit", `${ring.unit}px`);
  const taken = ring.places.map((place) => ({ ...place, ...ring.seat }));
  if (mine) taken.push({ x: size.width / 2, y: size.height - mine.height / 2, ...mine });
  placeMiddle(size, taken, own);
  yield;
  yield* bringSeats((seat) => {
    resize(seat);
    const { x, y } = ring.places[others.indexOf(seat)] || {};
    if (x === undefined || y === undefined) return;
    const { style } = seat.element;
    style.setProperty("--unit", `${ring.unit}px`);
    style.setProperty("--x", `${x}px`);
    style.setProperty("--y", `${y + RAIL / 2}px`);
    style.setProperty("--side", String(x / size.width));
    const isLevel = Math.abs(y / size.height - 0.5) < 0.38;
    style.setProperty("--drop", isLevel ? "-50%" : y < size.height / 2 ? "50%" : "-150%");
  });
}

/**
 * A few at a time. A new one takes the place of the one that it follows.
 * @param {(seat: SeatView) => void} [place]
 */
function* bringSeats(place) {
  keepFirst(list, seats.length);
  for (const seat of seats) {
    const { number, element } = seat;
    if (!place && element.isConnected) continue;
    if (place) place(seat);
    const old = list.children[number];
    if (!old) list.append(element);
    else if (old !== element) old.replaceWith(element);
    if (number % SEATS_AT_ONCE === 0) yield layOutNow(element);
  }
}

/**
 * Wherever the seats leave room for the largest cards. A headline that they would cover gives way.
 * @param {Size} size
 * @param {(Point & Size)[]} taken
 * @param {number} own
 */
function placeMiddle(size, taken, own) {
  /** @param {number} letters Of the headline. */
  const fit = (letters) =>
    clearings(size, taken, own * 2.2)
      .filter((room) => room.width >= letters * HEADLINE_LETTER)
      .map((room) => ({
        ...room,
        ...fitPiles(shown.piles || [], room, own * LARGEST_PILE_TYPE, letters > 0),
      }))
      .sort((a, b) => b.unit - a.unit || b.height - a.height)[0];
  /** @type {(room: ReturnType<typeof fit>, hasHeadline: boolean) => void} */
  const put = (room, hasHeadline) => {
    headline.classList.toggle("unseen", !hasHeadline);
    if (!room) return;
    middle.style.setProperty("--above", `${room.top + RAIL / 2}px`);
    middle.style.setProperty("--below", `${size.height - room.top - room.height + RAIL / 2}px`);
    middle.style.setProperty("--type", `${Math.max(LEAST_PILE_TYPE, room.unit)}px`);
    byId("piles").classList.toggle("stacked", room.isStacked);
  };
  const headed = fit(longestHeadline);
  if (headed && headed.unit >= LEAST_HEADED_TYPE) {
    put(headed, true);
    // Small words stop shrinking before the cards do, and may still push it out.
    if (headline.offsetTop >= 0) return;
  }
  put(fit(0), false);
}

/**
 * What I am offered keeps the main pile's place after my move too, until the piles change.
 * @param {string[]} changed
 * @param {boolean} isLive
 */
function drawMiddle(changed, isLive) {
  const before = offered;
  const havePilesChanged = changed.includes("piles");
  offered = shown.controls.pile || (havePilesChanged ? undefined : offered);
  if (!havePilesChanged && offered === before) return;
  const piles = ((!shown.centre && shown.piles) || []).map((pile) =>
    offered && pile.name === offered.name ? offered : pile,
  );
  drawPiles(piles, isLive);
}

/** @param {string[]} changed */
function* draw(changed) {
  const { table, people, mine, due = [] } = shown;
  need(table.pack);
  felt.dataset.phase = table.phase || "";
  felt.dataset.hand = String(Math.min(table.hand, 3));
  // A game with a centre is drawn by hand-table.js.
  const seated = table.phase === "waiting" || shown.centre ? [] : people;
  const key = JSON.stringify([table.game_id, seated, mine]);
  const isLive = key === seatedFor;
  if (!isLive) {
    const made = [];
    for (const [number, person] of seated.entries()) {
      made.push(new SeatView(number, person));
      yield;
    }
    [seats, seatedFor] = [made, key];
  }
  let redrawn = 0;
  for (const seat of seats) {
    const { number, element } = seat;
    const name = /** @type {const} */ (`seat-${number}`);
    const isChanged = !isLive || changed.includes(name);
    const wasDue = element.classList.contains("due");
    // Open hands are kept in order, so a new card moves the others along, and none of them turns.
    if (isChanged) seat.draw(shown[name] || {}, isLive && !table.is_open);
    element.classList.toggle("me", number === mine[0]);
    element.classList.toggle("other", number !== mine[0]);
    element.classList.toggle("awaited", due.length === 1 && due[0] === number);
    const isDue = element.classList.toggle("due", due.includes(number));
    if (!isChanged && isDue === wasDue) continue;
    if (++redrawn % SEATS_AT_ONCE === 0) yield layOutNow(element);
  }
  drawMiddle(changed, isLive);
  write(headline, shown.headline);
  longestHeadline = Math.max(isLive ? longestHeadline : 0, (shown.headline || "").length);
  yield layOutNow(felt);
  yield* layOut();
}

watch(["table", "people", "mine", "due", "seat", "piles", "board", "headline", "controls"], draw);
watch(["hold"], () => write(byId("hold"), shown.hold));
new ResizeObserver(() => queue(layOut)).observe(felt);
