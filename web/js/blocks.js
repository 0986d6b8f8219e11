/** Things to read, and lists to choose from. */

/** @import {Block, Button} from "./types.js" */

import { need } from "./art.js";
import { button, drawing, make } from "./dom.js";
import { linkCard } from "./links.js";
import { podium } from "./podium.js";
import { send } from "./store.js";

/**
 * @param {Block} block
 * @returns {HTMLElement}
 */
export function drawBlock(block) {
  switch (block.type) {
    case "text":
      return make("p", block.style, block.text);
    case "labelled":
      return make("p", "", make("b", "", block.label), block.text);
    case "podium":
      return podium(block.placings);
    case "group": {
      const lines = block.lines.map(drawBlock);
      if (!block.fold) return make("div", "group", ...lines);
      return make("details", "", make("summary", "", block.fold), ...lines);
    }
    case "link":
      return linkCard(block);
    case "section": {
      need(block.pack);
      const cards =
        block.cards && block.cards.map((card) => drawing(`card-${card.face}`, card.name));
      return make(
        "section",
        "rule",
        cards && make("div", "rule-cards", ...cards),
        make("div", "", make("h3", "", block.title), make("p", "", block.text)),
      );
    }
    case "columns": {
      const headings = block.headings.map((heading) => make("th", "", heading));
      const rows = block.rows.map(([cells, isLoss]) =>
        make("tr", isLoss ? "loss" : "", ...cells.map((cell) => make("td", "", cell))),
      );
      const head = make("thead", "", make("tr", "", ...headings));
      return make("table", "", head, make("tbody", "", ...rows));
    }
  }
}

/** @param {Button} item */
export function drawItem({ label, send: request, detail, icon, is_main }) {
  if (!request) return label ? make("h3", "list-heading", label) : make("hr");
  const element = button("", "item", () => send(request));
  element.classList.toggle("tile", Boolean(icon));
  element.classList.toggle("yes", Boolean(is_main));
  if (icon) element.append(drawing(icon));
  element.append(make("span", "", label), detail ? make("small", "", ` ${detail}`) : "");
  return element;
}

/** @param {string[]} symbols */
export function emblem(symbols) {
  return make("div", "emblem", ...symbols.map((symbol) => drawing(symbol)));
}
