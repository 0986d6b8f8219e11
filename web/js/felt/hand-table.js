/** The felt of a game whose cards are played from the hand: mine along the foot, to choose from. */

/** @import {Card, Centre, Pile, Seat} from "../types.js" */
/** @import {Box, Lying, Plan} from "./hand-plan.js" */

import {
  asked,
  choice,
  choose,
  chosenWay,
  isCovered,
  onChoice,
  pick,
  takesAll,
  waysOf,
} from "../choosing.js";
import { button, byId, fill, keepFirst, make, removeAll, write } from "../dom.js";
import { layOutNow, queue } from "../jobs.js";
import { shown, watch, word } from "../store.js";
import { fanIn, planOf, spreadIn, trickIn } from "./hand-plan.js";
import { drawCard, isFaceUp } from "./pieces.js";
import { SeatView } from "./seats.js";
import { drawTally } from "./tally.js";

/** In units of type. */
const LARGEST_CARD = 5.4;

const table = byId("hand-table");
/** @type {SeatView[]} */
let seats = [];
let seatedFor = "";

/** @param {number} number */
function seatAt(number) {
  return shown[`seat-${number}`] || {};
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} lengths
 */
function measure(element, lengths) {
  for (const [name, pixels] of Object.entries(lengths)) {
    element.style.setProperty(`--${name}`, `${pixels}px`);
  }
}

/**
 * A card that is face up keeps its element, so it slides when those beside it come and go.
 * @param {HTMLElement} holder
 * @param {Card[]} cards
 * @param {Lying[]} places
 */
function lay(holder, cards, places) {
  const old = /** @type {HTMLElement[]} */ ([...holder.children]);
  const elements = cards.map((card, index) => {
    const same = old.findIndex((each) => each.dataset.face === card.face);
    const element = same < 0 ? make("span", "card lying") : old.splice(same, 1)[0];
    drawCard(element, card, false);
    if (isFaceUp(card)) element.dataset.spot = `card-${card.face}`;
    const { x, y, width } = places[index];
    measure(element, { x, y, card: width });
    return element;
  });
  for (const gone of old) gone.remove();
  elements.forEach((element, index) => {
    const there = holder.children[index];
    if (there !== element) holder.insertBefore(element, there || null);
  });
  return elements;
}

/**
 * Its button stays for as long as it can be chosen, and so keeps the focus.
 * @param {HTMLElement} element
 * @param {Card} card
 * @param {((card: string) => void) | false} onTap
 * @param {boolean} isChosen
 */
function offer(element, card, onTap, isChosen) {
  element.classList.toggle("chosen", isChosen);
  if (!onTap) return removeAll(element, "button");
  const cover =
    element.querySelector("button") ||
    element.appendChild(button("", "pick move", () => onTap(card.face)));
  cover.dataset.card = card.face;
  cover.setAttribute("aria-label", card.name);
  cover.setAttribute("aria-pressed", String(isChosen));
}

/** @param {string} card */
function tapInHand(card) {
  const isLifted = choice().card === card;
  if (!isLifted) choose({ card, picks: [], word: "" });
  const needsNoMore = shown.preferences.one_tap && waysOf(card).length === 1;
  if (isLifted || needsNoMore) byId("go").click();
}

/**
 * @param {Card[]} cards
 * @param {Plan} plan
 */
function drawMyHand(cards, plan) {
  lay(byId("my-hand"), cards, fanIn(plan.hand, cards.length, plan.card)).forEach((element, n) => {
    const ways = waysOf(cards[n].face);
    offer(element, cards[n], ways.length > 0 && tapInHand, choice().card === cards[n].face);
    element.classList.toggle(
      "taking",
      ways.some((way) => way.takes),
    );
  });
}

/**
 * What the chosen card would take is lit. If it has several ways, their cards can be tapped.
 * @param {Card[]} cards
 * @param {Plan} plan
 */
function drawLoose(cards, plan) {
  const ways = waysOf(choice().card).filter((way) => way.takes);
  const { takes = choice().picks } = chosenWay() || {};
  const places = spreadIn(plan.middle, cards.length, plan.unit * LARGEST_CARD);
  lay(byId("loose"), cards, places).forEach((element, n) => {
    const { face } = cards[n];
    const isOffered = ways.some((way) => takesAll(way, [face]));
    offer(element, cards[n], isOffered && ways.length > 1 && pick, takes.includes(face));
    element.classList.toggle("beside", ways.length > 0 && !isOffered);
  });
}

/**
 * @param {Seat[]} round From the bottom, by way of the right.
 * @param {number} bottom
 * @param {Plan} plan
 */
function drawTrick(round, bottom, plan) {
  const holder = byId("trick");
  keepFirst(holder, round.length);
  trickIn(plan.middle, round.length, plan.unit * LARGEST_CARD).forEach(({ x, y, width }, place) => {
    const element = /** @type {HTMLElement} */ (
      holder.children[place] || holder.appendChild(make("span", "card lying"))
    );
    const [number, { played }] = [(bottom + place) % round.length, round[place]];
    const name = played && `${shown.people[number].name}: ${played.name}`;
    drawCard(element, played && { ...played, name: name || "" }, false);
    element.dataset.spot = played ? `card-${played.face}` : `seat-${number}/played`;
    measure(element, { x, y, card: width });
  });
}

/** The words that can be said with the chosen card. */
function drawWays() {
  const words = waysOf(choice().card).map((way) => way.word || "");
  const holder = byId("ways");
  if (holder.dataset.words !== String(words)) {
    holder.dataset.words = String(words);
    /** @param {string} each */
    const say = (each) => () => choose({ word: choice().word === each ? "" : each });
    fill(holder, ...words.map((each) => each && button(each, "button chip", say(each))));
  }
  for (const chip of holder.children) {
    chip.setAttribute("aria-pressed", String(chip.textContent === choice().word));
  }
}

/** @param {Pile} pile */
function drawStock({ name, card, under, caption, detail }) {
  const [beneath, top, left, about] = /** @type {HTMLElement[]} */ ([...byId("stock").children]);
  top.dataset.spot = name;
  drawCard(top, card, false);
  drawCard(beneath, under, false);
  write(left, caption);
  write(about, detail);
}

/**
 * @param {number} bottom
 * @param {boolean} isNear Whether that seat's cards are the large ones.
 * @param {Plan} plan
 */
function drawSeats(bottom, isNear, plan) {
  const { due = [], people } = shown;
  const key = JSON.stringify([shown.table.game_id, people]);
  if (key !== seatedFor) {
    [seats, seatedFor] = [people.map((person, number) => new SeatView(number, person)), key];
    fill(byId("round"), ...seats.map((seat) => seat.element));
  }
  seats.forEach((view, number) => {
    const [seat, { element }] = [seatAt(number), view];
    const near = isNear && number === bottom;
    view.draw(near ? { ...seat, cards: [] } : seat, false);
    // Ten backs would be ten things for a screen reader to say.
    view.hand.setAttribute("aria-hidden", String(!(seat.cards || []).some(isFaceUp)));
    element.classList.add("other");
    element.classList.toggle("near", near);
    element.classList.toggle("due", due.includes(number));
    element.classList.toggle("many", (seat.cards || []).filter(isFaceUp).length > 3);
    element.dataset.side = String(seat.side);
    measure(element, plan.seats[(number - bottom + seats.length) % seats.length]);
  });
  byId("my-hand").dataset.spot = isNear ? `seat-${bottom}` : "";
}

/** @param {Centre} centre */
function* drawCards(centre) {
  const { mine, people } = shown;
  const held = isCovered() ? undefined : asked();
  const bottom = held ? held.seat : mine[0] || 0;
  const round = people.map((_, place) => seatAt((bottom + place) % people.length));
  const isNear = mine.length > 0 || Boolean(shown.is_replay);
  const size = { width: table.clientWidth, height: table.clientHeight };
  const plan = planOf(size, people.length, isNear ? centre.hand_size : 0);
  measure(table, { unit: plan.unit, across: plan.across - 3 });
  /** @type {[string, Box][]} */
  const boxes = [
    ["loose", plan.middle],
    ["my-hand", plan.hand],
  ];
  for (const [id, box] of boxes)
    measure(table, { [`${id}-y`]: box.y, [`${id}-height`]: box.height });
  drawSeats(bottom, isNear, plan);
  yield layOutNow(table);
  drawTrick(round, bottom, plan);
  drawLoose(centre.loose || [], plan);
  drawMyHand((held && held.cards) || (isNear && !isCovered() && round[0].cards) || [], plan);
  drawWays();
  const way = chosenWay();
  write(byId("why"), way ? way.outlook : choice().card ? word("which") : centre.caption);
  byId("cover").hidden = !isCovered();
  write(byId("cover").children[0], (asked() || {}).cover);
}

/** @param {string[]} changed */
function* draw(changed = []) {
  const { centre, piles = [], people } = shown;
  table.hidden = !centre || shown.table.phase === "waiting" || !people.length;
  byId("table").classList.toggle("with-hands", !table.hidden);
  byId("play").hidden = Boolean(centre);
  if (!centre || table.hidden) return;
  if (changed.includes("centre")) drawTally(centre);
  piles.forEach(drawStock);
  yield layOutNow(table);
  yield* drawCards(centre);
}

const PARTS = "table people mine due seat piles centre hand controls is_replay";
watch(PARTS.split(" "), draw);
onChoice(() => queue(draw));
new ResizeObserver(() => queue(draw)).observe(byId("felt"));
byId("cover").children[1].addEventListener("click", () => choose({ isUncovered: true }));
