/** The sides and their scores, and the count at the end of a hand. */

/** @import {Centre, Side, TallyRow} from "../types.js" */

import { byId, fill, make, named } from "../dom.js";
import { drawHand } from "./pieces.js";

/**
 * @template {"li" | "th"} Tag
 * @param {Tag} tag
 * @param {Side} side
 * @param {number} number
 */
function sideIn(tag, side, number) {
  const names = make("span", "names", ...side.names.map((name) => named(name)));
  const element = make(tag, "", names);
  element.dataset.side = String(number + 1);
  return element;
}

/** @param {TallyRow} row */
function rowOf({ name, figures, points = [], cards = [], is_total }) {
  const cells = figures.map((figure, side) => {
    const hand = make("span", "hand");
    drawHand(hand, cards[side] || [], false);
    return make("td", "", figure, points[side] && make("b", "", points[side]), hand);
  });
  const heading = Object.assign(make("th", "", name), { scope: "row" });
  return make("tr", is_total ? "sum" : "", heading, ...cells);
}

/** @param {Centre} centre */
export function drawTally({ sides, tally = [] }) {
  const scores = sides.map((side, number) => {
    const element = sideIn("li", side, number);
    element.append(make("small", "", side.detail), make("b", "", side.score));
    return element;
  });
  fill(byId("sides"), ...scores);
  byId("tally").hidden = !tally.length;
  const headings = make("tr", "", make("td"), ...sides.map((side, n) => sideIn("th", side, n)));
  fill(byId("tally"), tally.length > 0 && make("tbody", "", headings, ...tally.map(rowOf)));
}
