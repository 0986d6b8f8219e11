/** Choosing a card from my hand, and then one of the ways to play it. Nothing is drawn here. */

/** @import {Way} from "./types.js" */

import { shown } from "./store.js";

/** @typedef {{turn: string, isUncovered: boolean, card: string, picks: string[], word: string}} Choice */

/** @type {Choice} */
const NONE = { turn: "", isUncovered: false, card: "", picks: [], word: "" };

let latest = NONE;
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onChoice(listener) {
  listeners.push(listener);
}

/** What I am being asked now, covered or not. */
export function asked() {
  const { hand, controls } = shown;
  return hand && hand.turn === controls.turn ? hand : undefined;
}

/** A choice lasts for one turn. */
export function choice() {
  return asked() && latest.turn === shown.controls.turn ? latest : NONE;
}

/** @param {Partial<Choice>} changes */
export function choose(changes) {
  latest = { ...choice(), ...changes, turn: shown.controls.turn || "" };
  for (const listener of listeners) listener();
}

/** On a shared device, until whoever is due asks to see their cards. */
export function isCovered() {
  const hand = asked();
  return Boolean(hand && hand.cover) && !choice().isUncovered;
}

/** @param {string} card */
export function waysOf(card) {
  const hand = asked();
  return hand && !isCovered() ? hand.ways.filter((way) => way.card === card) : [];
}

/**
 * @param {Way} way
 * @param {string[]} cards
 */
export function takesAll({ takes = [] }, cards) {
  return cards.every((card) => takes.includes(card));
}

/** None until a card has been chosen and, if it can take in several ways, one of those. */
export function chosenWay() {
  const { card, picks, word } = choice();
  const left = waysOf(card).filter((way) => takesAll(way, picks) && (way.word || "") === word);
  return left.length === 1 ? left[0] : undefined;
}

/**
 * A card on the table joins those that have been picked or, if it cannot, begins again.
 * @param {string} loose
 */
export function pick(loose) {
  const { card, picks } = choice();
  const more = [...picks, loose];
  if (picks.includes(loose)) choose({ picks: picks.filter((each) => each !== loose) });
  else choose({ picks: waysOf(card).some((way) => takesAll(way, more)) ? more : [loose] });
}
