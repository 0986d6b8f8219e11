/** The small things on the felt: a card that can turn, an amount, and a player's counter. */

/** @import {Amount, Card, Person} from "../types.js" */

import { drawing, fill, keepFirst, make, removeAll, unspoken } from "../dom.js";
import { layOutNow, queue } from "../jobs.js";
import { sound } from "../sound.js";
import { isStill, shown } from "../store.js";

const HALF_TURN_MS = 140;
const MOST_IN_A_TALLY = 4;
const COLOURS = 8;

/**
 * @param {HTMLElement} holder
 * @param {Card | undefined} card
 * @param {boolean} isLive Whether a change is something that has just happened.
 */
export function drawCard(holder, card, isLive) {
  const { tone = "plain", worth = "", face: wanted = "" } = card || {};
  Object.assign(holder.dataset, { tone, worth });
  const old = holder.querySelector(".face");
  if (card && old && holder.dataset.face === wanted) {
    old.setAttribute("aria-label", card.name);
    return;
  }
  removeAll(holder, ".face");
  holder.dataset.face = wanted;
  if (!card) return;
  const face = drawing(`card-${card.face}`, card.name);
  holder.prepend(face);
  // A whole hand of pictures at once would hold a slow phone up, so each takes its turn.
  const shapes = /** @type {Element} */ (face.removeChild(face.children[0]));
  queue(() => layOutNow(face.appendChild(shapes)));
  if (isLive && isFaceUp(card)) turnOver(face);
}

/**
 * Cards that were there stay as they are, so that only a new one turns.
 * @param {HTMLElement} holder
 * @param {Card[]} cards
 * @param {boolean} isLive
 */
export function drawHand(holder, cards, isLive) {
  keepFirst(holder, cards.length);
  holder.style.setProperty("--gaps", String(Math.max(1, cards.length - 1)));
  return cards.map((card, index) => {
    const element = /** @type {HTMLElement} */ (
      holder.children[index] || holder.appendChild(make("span", "card"))
    );
    drawCard(element, card, isLive);
    return element;
  });
}

/** @param {Card} card */
export function isFaceUp(card) {
  return !card.face.startsWith("back");
}

/** @param {SVGElement} face */
function turnOver(face) {
  sound("card");
  if (isStill()) return;
  const back = drawing(`card-${shown.table.back || "back"}`);
  const edgeOn = "scale(0.02, 1.14) translateY(-4%)";
  face.after(back);
  back.animate({ transform: ["none", edgeOn] }, HALF_TURN_MS).onfinish = () => back.remove();
  face.animate(
    { transform: [edgeOn, "scale(1.1)", "none"] },
    { duration: 2 * HALF_TURN_MS, delay: HALF_TURN_MS, easing: "ease-out", fill: "backwards" },
  );
}

/**
 * @param {HTMLElement} holder
 * @param {Amount | undefined} amount
 */
export function drawAmount(holder, amount) {
  const text = amount ? amount.text : "";
  if (holder.dataset.text === text) return;
  if (holder.dataset.text && !isStill()) {
    holder.animate({ transform: ["none", "scale(1.35)", "none"] }, 420);
  }
  holder.dataset.text = text;
  if (!amount) return fill(holder);
  const { count, icon, is_tally, label } = amount;
  const isDrawn = is_tally && count > 0 && count <= MOST_IN_A_TALLY;
  const icons = icon ? Array.from({ length: isDrawn ? count : 1 }, () => drawing(icon)) : [];
  const figure = is_tally && !isDrawn && unspoken(make("span", "", String(count)));
  const what = label && make("small", "what", label);
  fill(holder, what, ...icons, figure, make("span", is_tally ? "unseen" : "", text));
}

/** @param {Person} person */
export function counter({ name, is_bot }) {
  const seat = shown.people.findIndex((person) => person.name === name);
  const words = name.split(" ").filter((each) => /^[\p{L}\p{N}]/u.test(each));
  const initials = words.length > 1 ? words.map((each) => lettersOf(each)[0]) : lettersOf(name);
  const lettering = make("span", "", initials.slice(0, 2).join(""));
  const element = make("span", "counter", is_bot && drawing("sign-bot"), lettering);
  element.dataset.colour = String(Math.max(0, seat) % COLOURS);
  return unspoken(element);
}

/**
 * Each with its accents and vowel signs. An emoji is no initial.
 * @param {string} word
 */
function lettersOf(word) {
  return word.match(/[\p{L}\p{N}]\p{M}*/gu) || [];
}
