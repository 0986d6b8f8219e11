/** The middle of the table. */

/** @import {Amount, Pile} from "../types.js" */
/** @import {Size} from "./ring.js" */

import { byId, drawing, fill, keepFirst, make, write } from "../dom.js";
import { drawAmount, drawCard, drawHand } from "./pieces.js";
import { scaled } from "./ring.js";

/** @typedef {[HTMLElement, HTMLElement, HTMLElement, HTMLElement, HTMLElement]} PileParts */

const MOST_IN_A_HEAP = 14;
const GOLDEN_ANGLE = 2.4;
/** In units of type, with the caption and a gap: see felt.css. */
const SMALL = { width: 4.7, height: 7.4 };
const MAIN = { width: 5.8, height: 10 };
const FAN = { width: 11, height: 11.6 };
/** A pile that lies beside the main one makes way for it. */
const BESIDE = 0.76;
const HEADLINE = 1.6;
const DETAIL = 1.4;

const holder = byId("piles");

/**
 * @param {Pile[]} piles
 * @param {boolean} isLive
 */
export function drawPiles(piles, isLive) {
  keepFirst(holder, piles.length);
  holder.classList.toggle(
    "led",
    piles.some((pile) => pile.is_main),
  );
  piles.forEach((pile, index) => {
    const element = holder.children[index] || holder.appendChild(makePile());
    const [top, amount, total, caption, detail] = /** @type {PileParts} */ ([...element.children]);
    const kind = kindOf(pile);
    element.className = `pile${pile.is_main ? " main" : ""}${pile.hand ? " fanned" : ""}`;
    if (!top.classList.contains(kind)) {
      fill(top);
      top.dataset.face = "";
    }
    top.className = `${kind}${pile.is_stack && pile.card ? " stack" : ""}`;
    top.dataset.spot = pile.name;
    if (kind === "card") drawCard(top, pile.card, isLive && !pile.is_stack);
    else if (pile.hand) drawHand(top, pile.hand, isLive && top.dataset.owner === pile.caption);
    else if (pile.number) drawBall(top, pile.number);
    else if (pile.amount) drawHeap(top, pile.amount);
    drawAmount(amount, pile.amount && { ...pile.amount, icon: "" });
    top.dataset.owner = pile.caption;
    write(total, pile.total);
    write(caption, pile.caption);
    write(detail, pile.detail);
  });
}

/** @param {Pile} pile */
function kindOf({ hand, number, amount, card }) {
  if (hand) return "hand";
  return number ? "ball" : amount && !card ? "heap" : "card";
}

/**
 * In a row or, where that makes them larger, with the main pile above the others.
 * @param {Pile[]} piles
 * @param {Size} room
 * @param {number} largest
 * @param {boolean} hasHeadline
 */
export function fitPiles(piles, room, largest, hasHeadline) {
  const small = piles.filter((pile) => !pile.is_main).length;
  const main = piles.length - small;
  const large = piles.some((pile) => pile.hand) ? FAN : MAIN;
  const { width, height } = scaled(SMALL, main ? BESIDE : 1);
  const words = (hasHeadline ? HEADLINE : 0.4) + (piles.some((pile) => pile.detail) ? DETAIL : 0);
  /** @type {(across: number, down: number) => number} */
  const unit = (across, down) =>
    Math.min(largest, room.width / across, room.height / (down + words));
  const inRow = unit(small * width + main * large.width, main ? large.height : height);
  const across = Math.max(small * width, main * large.width);
  const stacked = main && small ? unit(across, large.height + height) : 0;
  const isStacked = stacked > inRow * 1.1;
  return { unit: isStacked ? stacked : inRow, isStacked };
}

function makePile() {
  const parts = ["", "amount", "total", "caption", "detail"];
  return make("div", "", ...parts.map((part) => make("span", part)));
}

/**
 * @param {HTMLElement} top
 * @param {number} number
 */
function drawBall(top, number) {
  if (top.textContent !== String(number)) fill(top, make("b", "", String(number)));
}

/**
 * @param {HTMLElement} top
 * @param {Amount} amount
 */
function drawHeap(top, { count, icon = "coin" }) {
  const wanted = Math.max(0, Math.min(count, MOST_IN_A_HEAP));
  keepFirst(top, wanted);
  for (let n = top.childElementCount; n < wanted; n++) {
    const coin = drawing(icon);
    const far = 17 * Math.sqrt(n);
    const [x, y] = [far * Math.cos(n * GOLDEN_ANGLE), far * Math.sin(n * GOLDEN_ANGLE)];
    coin.style.transform = `translate(${x}%, ${y}%) rotate(${n * 47}deg)`;
    top.append(coin);
  }
}
