/** The buttons: the obvious move, those beside it, and whatever can be tapped on the felt. */

/** @import {Button} from "./types.js" */

import { catchBack, onBack } from "./back.js";
import { chosenWay, onChoice } from "./choosing.js";
import { button, byId, drawing, fill, make, removeAll, write } from "./dom.js";
// First, so that the felt is drawn before its taps are laid on it.
import "./felt/felt.js";
import "./felt/hand-table.js";
import { spot } from "./felt/spots.js";
import { sound } from "./sound.js";
import { send, shown, watch } from "./store.js";

/** Space pressed twice must not answer the question that the first press brought. */
const REST_MS = 350;

const go = /** @type {HTMLButtonElement} */ (byId("go"));
let isResting = false;
let isTabbing = false;
let announced = "";
/**
 * What the large button says. The felt is drawn first, so `shown` may have a newer price already.
 * @type {Button | undefined}
 */
let onTheButton;
/** The amount that has been chosen, and for which turn. */
let chosen = { turn: "", label: "" };

/** What the large button does: the obvious move, or the amount or the card that was chosen. */
function obviousMove() {
  const way = chosenWay();
  if (way) return way.button;
  const { go, amounts = [], taps = [], turn } = shown.controls;
  const chips = [...amounts, ...taps.map(([, tap]) => tap)];
  const chip = chips.find(({ label }) => turn === chosen.turn && label === chosen.label);
  return chip && chip.confirm ? { ...chip, label: chip.confirm } : go;
}

/** @param {Button} chip */
function choose(chip) {
  chosen = { turn: shown.controls.turn || "", label: chip.label };
  drawObvious();
}

/** @param {Button} tap A second tap puts the card back. */
function chooseCard(tap) {
  const isChosen = chosen.turn === shown.controls.turn && chosen.label === tap.label;
  choose(isChosen ? { label: "" } : tap);
  drawMoves();
  enable();
}

/** A chosen card takes the large button, so the obvious move goes beside it. */
function drawMoves() {
  const { go: obvious, moves = [], taps = [], actions = [], urgent = [], turn } = shown.controls;
  const hasCard = turn === chosen.turn && taps.some(([, tap]) => tap.label === chosen.label);
  const beside = obvious && hasCard ? [obvious, ...moves] : moves;
  row("moves", beside, "button second move");
  const count = beside.length + actions.length + urgent.length;
  const isIdle = !obvious && !moves.length && shown.table.phase === "playing";
  byId("controls").classList.toggle("idle", isIdle);
  byId("controls").classList.toggle("tight", count > 1 || isIdle);
}

function drawObvious() {
  const obvious = obviousMove();
  onTheButton = obvious;
  go.hidden = !obvious;
  const label = obvious ? obvious.label : "";
  write(go, label);
  const chips = byId("amounts").children;
  (shown.controls.amounts || []).forEach(({ confirm }, index) => {
    if (confirm) chips[index].setAttribute("aria-pressed", String(confirm === label));
  });
  for (const cover of document.querySelectorAll(".tap[aria-pressed]")) {
    cover.setAttribute("aria-pressed", String(cover.getAttribute("aria-label") === label));
  }
}

/** @param {Button} pressed */
function press(pressed) {
  if (!pressed.send || isBlocked()) return;
  send(pressed.send);
  isResting = true;
  enable();
  setTimeout(() => {
    isResting = false;
    enable();
  }, REST_MS);
}

function isBlocked() {
  return isResting || document.body.classList.contains("offline");
}

export function enable() {
  const obvious = obviousMove();
  go.disabled = isBlocked() || !(obvious && obvious.send);
  for (const each of document.querySelectorAll("button.move")) {
    const isIdle = each.hasAttribute("data-idle");
    /** @type {HTMLButtonElement} */ (each).disabled = isBlocked() || isIdle;
  }
  // These keep their looks and the focus, since they outlast the move.
  for (const each of document.querySelectorAll("#actions button, #urgent button")) {
    each.setAttribute("aria-disabled", String(isBlocked()));
  }
}

/**
 * Buttons that have not changed stay, under the finger and in focus.
 * @param {string} id
 * @param {Button[] | undefined} buttons
 * @param {string} classes
 */
function row(id, buttons = [], classes = "") {
  const holder = byId(id);
  const drawn = JSON.stringify(buttons);
  if (holder.dataset.drawn === drawn) return;
  holder.dataset.drawn = drawn;
  const elements = buttons.map((each) => {
    const onPress = () => (each.confirm ? choose : press)(each);
    const element = button("", each.icon ? `${classes} signed` : classes, onPress);
    fill(element, each.icon && drawing(each.icon), make("span", "", each.label));
    if (!each.send) element.dataset.idle = "";
    return element;
  });
  fill(holder, ...elements);
}

function drawTaps() {
  removeAll(document, ".tap");
  for (const [name, tap] of shown.controls.taps || []) {
    const cover = button("", "tap move", () => (tap.confirm ? chooseCard : press)(tap));
    cover.setAttribute("aria-label", tap.label);
    const place = spot(name);
    if (!place) continue;
    place.append(cover);
    if (!tap.confirm) continue;
    cover.setAttribute("aria-pressed", "false");
    cover.dataset.card = (place.dataset.face || "").split("-").pop();
  }
  drawObvious();
  enable();
}

function draw() {
  const { amounts, actions, urgent, turn = "" } = shown.controls;
  drawMoves();
  row("amounts", amounts, "button chip move");
  row("actions", actions, "button quiet");
  row("urgent", urgent, "button first");
  drawObvious();
  drawTaps();
  document.body.classList.toggle("my-turn", Boolean(turn));
  if (turn && turn !== announced) {
    announced = turn;
    sound("turn");
  }
}

/** Only what concerns me is spoken: the log tells the rest. */
function drawStatus() {
  const isForMe = Boolean(shown.controls.turn) || shown.table.phase === "waiting";
  write(byId("my-status"), isForMe ? shown.status : "");
  // The win is shown with the last move's steps, before the status that follows them.
  const isStale = Boolean(shown.verdict) && shown.table.phase === "playing";
  write(byId("their-status"), isForMe || isStale ? "" : shown.meanwhile || shown.status);
  write(byId("question"), shown.question);
  write(byId("standing"), shown.standing);
}

watch(["controls"], draw);
onChoice(() => {
  drawObvious();
  enable();
});
// Seats are made anew when someone comes or goes.
watch(["people", "mine"], drawTaps);
watch(["controls", "status", "meanwhile", "question", "standing", "table", "verdict"], drawStatus);

watch(["is_replay"], () => {
  document.body.classList.toggle("replaying", Boolean(shown.is_replay));
  if (shown.is_replay) catchBack();
});
onBack("replay", () => {
  if (shown.is_replay) send({ replay: "close" });
  return shown.is_replay;
});

go.addEventListener("click", (event) => {
  // taps.js lets a key through, but no key may make a bid whose price has only just changed.
  const isBid = !shown.controls.turn && shown.table.phase === "playing";
  if (isBid && !event.detail && "settling" in go.dataset) return;
  if (onTheButton) press(onTheButton);
});
for (const each of document.querySelectorAll("[data-action]")) {
  each.addEventListener("click", () => send({ action: each.getAttribute("data-action") }));
}

// A tap on the felt says that I am still here.
byId("felt").addEventListener("click", () => {
  if (shown.hold || shown.people.some((each, seat) => each.is_absent && shown.mine.includes(seat)))
    send({});
});

document.addEventListener("pointerdown", () => {
  isTabbing = false;
});

// A button that was clicked keeps the focus, and Space must not press it again.
document.addEventListener("keydown", (event) => {
  if (event.key === "Tab") isTabbing = true;
  if (event.key !== " " || shown.room !== "table" || shown.dialog) return;
  const { target } = event;
  if (target instanceof HTMLInputElement) return;
  if (isTabbing && target instanceof HTMLButtonElement && !target.disabled) return;
  event.preventDefault();
  if (target instanceof HTMLButtonElement) target.blur();
  if (!event.repeat) go.click();
});
