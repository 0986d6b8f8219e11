/** Grids of numbers: the board that all share, its prizes, and the cards before my own seats. */

/** @import {Grid, Prize} from "../types.js" */

import { button, byId, fill, keepFirst, make, removeAll, write } from "../dom.js";
import { layOutNow, queue } from "../jobs.js";
import { sound } from "../sound.js";
import { isStill, shown, watch, word } from "../store.js";

const play = byId("play");
const mine = byId("grids");
const board = byId("board");
const large = matchMedia("(min-width: 900px) and (min-height: 560px) and (orientation: landscape)");
/** See grids.css. */
const FITS = ["", "low", "low squeezed", "low squeezed tiny"];
/** Above these, the list of seats takes smaller type. */
const CROWDS = [12, 24];
let fittedTo = "";

/**
 * @param {HTMLElement} figure
 * @param {Grid} grid
 */
function drawGrid(figure, grid) {
  const { wanted = [], covered = [] } = grid;
  const numbers = grid.cells.join();
  // What was called before this page saw the card is not left to be covered by hand.
  const isNew = figure.dataset.numbers !== numbers;
  if (isNew) {
    const cells = grid.cells.map((n) => make("span", n ? "cell" : "cell blank", n ? `${n}` : ""));
    const filled = grid.cells.slice(0, grid.columns).filter(Boolean).length;
    fill(
      figure,
      make("figcaption"),
      Object.assign(make("div", "cells", ...cells), { translate: false }),
    );
    // What is shouted for the whole table floats here, where it covers nobody's name.
    if (figure === board) figure.appendChild(make("i", "centre")).dataset.spot = "";
    figure.dataset.numbers = numbers;
    figure.style.setProperty("--columns", String(grid.columns));
    figure.style.setProperty("--filled", String(filled));
  }
  figure.dataset.tone = grid.tone || "plain";
  write(/** @type {Element} */ (figure.firstElementChild), grid.caption);
  figure.querySelectorAll(".cell").forEach((cell, index) => {
    const number = grid.cells[index] || 0;
    cell.classList.toggle("latest", number === grid.latest);
    cell.classList.toggle("wanted", wanted.includes(number));
    if (!covered.includes(number)) lay(cell, "");
    else if (isNew || !grid.by_hand) lay(cell, "covered");
    else if (!cell.classList.contains("covered")) lay(cell, "waiting");
  });
}

/**
 * What lies on a number: nothing, a counter, or the button that puts one there.
 * @param {Element} cell
 * @param {"" | "covered" | "waiting"} state
 */
function lay(cell, state) {
  if (cell.matches(state ? `.${state}` : ":not(.covered):not(.waiting)")) return;
  removeAll(cell, ".counter-on, .uncovered");
  cell.classList.remove("covered", "waiting");
  if (!state) return;
  cell.classList.add(state);
  cell.append(state === "covered" ? counter() : offer(cell));
}

function counter() {
  const element = make("span", "counter-on");
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", word("covered"));
  return element;
}

/** @param {Element} cell */
function offer(cell) {
  const tap = button("", "uncovered", () => {
    lay(cell, "covered");
    sound("card");
  });
  tap.setAttribute("aria-label", `${word("cover")} ${cell.textContent}`);
  return tap;
}

/** As near to their printed look as leaves my cards and the board all in sight. */
function* squeeze() {
  const room = [mine.childElementCount, play.clientWidth, play.clientHeight, board.hidden].join();
  if (room === fittedTo) return;
  fittedTo = room;
  for (const fit of FITS) {
    play.className = fit;
    const bottom = Math.max(...[mine, board].map((each) => each.offsetTop + each.offsetHeight));
    if (bottom <= play.clientHeight || document.body.classList.contains("roomy")) return;
    yield;
  }
}

/** Someone who has scrolled away to the board is left there, unless a number waits for them. */
function follow() {
  const cell = mine.querySelector(".latest");
  const isAway = play.scrollTop > mine.offsetHeight - play.clientHeight / 2;
  if (!cell || (isAway && !cell.classList.contains("waiting"))) return;
  const card = /** @type {HTMLElement} */ (cell.closest(".grid"));
  const least = card.offsetTop + card.offsetHeight - play.clientHeight;
  const top = Math.min(Math.max(play.scrollTop, least), card.offsetTop - mine.offsetTop);
  play.scrollTo({ top, behavior: isStill() ? "auto" : "smooth" });
}

/** @param {Prize} prize */
export function rung({ name, amount, note, tone = "plain" }) {
  const element = make("li", "", make("b", "", name), make("span", "", amount));
  element.append(make("small", "", note));
  element.dataset.tone = tone;
  return element;
}

watch(["board"], function* () {
  board.hidden = !shown.board;
  if (shown.board) drawGrid(board, shown.board);
  yield layOutNow(board);
  yield* squeeze();
});

watch(["people"], () => {
  play.dataset.crowd = String(CROWDS.filter((most) => shown.people.length > most).length);
});

watch(["prizes"], () => fill(byId("prizes"), ...(shown.prizes || []).map(rung)));

watch(["grid"], function* () {
  const before = mine.childElementCount;
  let count = 0;
  for (let grid = shown["grid-0"]; grid; grid = shown[`grid-${++count}`]) {
    const figure = mine.children[count] || mine.appendChild(make("figure", "grid own"));
    drawGrid(/** @type {HTMLElement} */ (figure), grid);
    yield layOutNow(figure);
    if (count >= before) yield* squeeze();
  }
  keepFirst(mine, count);
  if (count < before) yield* squeeze();
  follow();
});

/** A television has room whatever it measures: many call themselves 960 by 540. */
function mindTheRoom() {
  const { body } = document;
  body.classList.toggle("roomy", body.dataset.target === "television" || large.matches);
}

mindTheRoom();
window.addEventListener("resize", mindTheRoom);
new ResizeObserver(() => queue(squeeze)).observe(play);
