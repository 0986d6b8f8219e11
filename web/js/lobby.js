/** The lobby: a game against bots at one tap, and the ways to a table with friends. */

/** @import {Game} from "./types.js" */

import { needInSight } from "./art.js";
import { drawItem, emblem } from "./blocks.js";
import { button, byId, fill, make, write } from "./dom.js";
import { send, shown, watch } from "./store.js";

/** @param {Game} game */
function tile({ title, tagline, pack, emblem: symbols, players, play }) {
  const element = button("", "game", () => play.send && send(play.send));
  needInSight(element, pack);
  element.append(
    emblem(symbols),
    make(
      "span",
      "about",
      make("strong", "", title),
      make("small", "", ` ${players}`),
      make("span", "", ` ${tagline} `),
      make("em", "", play.label),
    ),
  );
  return element;
}

watch(["lobby"], () => {
  const { greeting = "", friends = [], shelves = [], tables = [], items = [] } = shown.lobby || {};
  write(byId("greeting"), greeting);
  const ways = friends.map(({ label, send: request = {} }, index) =>
    button(label, `button ${index ? "quiet" : "first"}`, () => send(request)),
  );
  fill(byId("friends"), ...ways);
  byId("my-tables").hidden = !tables.length;
  fill(byId("my-tables"), ...tables.map(drawItem));
  fill(byId("games"));
  for (const { heading, games } of shelves) {
    byId("games").append(make("h2", "", heading), ...games.map(tile));
  }
  fill(byId("lobby-items"), ...items.map(drawItem));
});
