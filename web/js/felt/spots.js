/** Finding what the server names. */

import { byId } from "../dom.js";

/**
 * A card that is not on the table yet stands for its seat. One that is face up has its own name.
 * @param {string} name
 * @returns {HTMLElement | undefined}
 */
export function spot(name) {
  const spots = /** @type {HTMLElement[]} */ ([...byId("felt").querySelectorAll("[data-spot]")]);
  /** @param {string | undefined} wanted */
  const find = (wanted) => spots.find((each) => each.dataset.spot === wanted && each.offsetWidth);
  return find(name) || find(name.split("/")[0]);
}

/**
 * The centre and the width of a spot, from the felt's corner. What is not there is the middle.
 * @param {string} name
 */
export function placeOf(name) {
  const felt = byId("felt").getBoundingClientRect();
  const found = spot(name);
  if (!found) return { x: felt.width / 2, y: felt.height / 2, width: 0, height: 0 };
  const { left, top, width, height } = found.getBoundingClientRect();
  return { x: left + width / 2 - felt.left, y: top + height / 2 - felt.top, width, height };
}

/**
 * How far down the felt the name of a spot's seat reaches. 0 if it has none.
 * @param {string} name
 */
export function footOf(name) {
  const found = spot(name);
  const seat = found && found.closest(".seat");
  const plate = seat && seat.querySelector(".plate");
  if (!plate) return 0;
  return plate.getBoundingClientRect().bottom - byId("felt").getBoundingClientRect().top;
}
