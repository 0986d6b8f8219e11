/** The evening's first three, on their steps. */

/** @import {Placing} from "./types.js" */

import { make, named } from "./dom.js";
import { counter } from "./felt/pieces.js";
import { shown } from "./store.js";

/** @param {Placing[]} placings */
export function podium(placings) {
  return make("ol", "podium", ...placings.map(stand));
}

/** @param {Placing} placing */
function stand({ name, rank, wins, balance }) {
  const figures = [wins, balance].map((text) => text && make("span", "", `${text} `));
  const element = make(
    "li",
    "",
    counter(shown.people.find((each) => each.name === name) || { name }),
    named(`${name} `, "who"),
    make("span", "block", make("b", "", `${rank} `), ...figures),
  );
  element.dataset.rank = String(rank);
  return element;
}
