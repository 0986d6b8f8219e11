/** The story of the game and the table's talk, each with room of its own, and the pinned line. */

/** @import {Sentence} from "./types.js" */

import { catchBack, onBack } from "./back.js";
import { byId, drawing, fill, make, named, write } from "./dom.js";
import { bubble } from "./felt/motion.js";
import { echo, note } from "./notices.js";
import { sound } from "./sound.js";
import { shown, watch } from "./store.js";

const MOST_LINES = 200;
const NEAR_THE_END = 60;
const MOST_IN_SIGHT = 8;
const TALK_STAYS_MS = 90000;

const story = byId("story");
const talk = byId("talk");
const opener = byId("open-log");
const payment = byId("payment");
/** What each row says, whatever a translator has made of it. */
const keys = new WeakMap();
let unread = 0;
/** Whether the line of talk that is in sight would count as unread, once another covers it. */
let isGlimpsed = false;
let fading = 0;
let hand = "";
/** @type {Element[] | null} The table's own story, while a replay has its place. */
let setAside = null;

/** @param {Sentence[]} lines */
export function tell(lines) {
  const paid = lines.filter((line) => line.is_payment).pop();
  if (paid) fill(payment, make("span", "", drawing("coin"), make("span", "", paid.text)));
  if (lines.some((line) => line.speaker)) keepTalkInSight();
  for (const list of [story, talk]) {
    append(list, lines.filter((line) => Boolean(line.speaker) === (list === talk)).map(row));
  }
  for (const line of lines) {
    if (line.speaker) hear(line.speaker, line.text);
    else if (line.kind === "alert" && shown.room === "table") echo(line.text);
  }
  if (shown.room !== "table" && lines.length) note(lines.map((line) => line.text).join(" "));
}

/**
 * What was said before I came, or came back.
 * @param {Sentence[]} lines
 * @param {number} missed How many of them were said in my absence.
 */
export function recall(lines, missed) {
  const news = unknownOf(lines, talk);
  if (talk.firstChild) tell(news);
  else append(talk, news.map(row));
  if (missed && !isOpen()) markUnread(missed);
  if (!fading) keepTalkInSight();
  toTheEnd();
}

/** @param {Sentence[]} lines The last things that happened in the game. */
export function recount(lines) {
  tell(unknownOf(lines, story));
}

/**
 * Those that follow what a list has already. It loses nothing, and nothing is read out twice.
 * @param {Sentence[]} lines
 * @param {HTMLElement} list
 */
function unknownOf(lines, list) {
  const recalled = lines.map(keyOf);
  const here = [...list.children].map((each) => keys.get(each)).filter((k) => recalled.includes(k));
  let known = Math.min(here.length, recalled.length);
  while (known && here.slice(-known).join() !== recalled.slice(0, known).join()) known--;
  return lines.slice(known);
}

/** @param {Sentence} line */
function keyOf({ speaker = "", text }) {
  return `${speaker}:${text}`;
}

/** @param {Sentence} line */
function row(line) {
  const { text, kind, speaker, is_payment } = line;
  const classes = kind === "detail" ? "unseen" : `of-${kind}${is_payment ? " paid" : ""}`;
  const element = make("p", classes, speaker && make("b", "", named(speaker), ": "), text);
  // A screen reader cannot keep up with these, and what follows them says how things stand.
  if (kind === "passing") element.setAttribute("aria-hidden", "true");
  keys.set(element, keyOf(line));
  return element;
}

/** Old talk gives its line back to the table. It is still there in the open log. */
function keepTalkInSight() {
  talk.classList.remove("old");
  clearTimeout(fading);
  fading = window.setTimeout(() => {
    talk.classList.add("old");
    isGlimpsed = false;
  }, TALK_STAYS_MS);
}

/** Where only the last lines show, a sentence shows whole or not at all. */
function markClipped() {
  const rows = /** @type {HTMLElement[]} */ ([...story.querySelectorAll("p:not(.unseen)")]);
  const last = rows.slice(-MOST_IN_SIGHT);
  const areClipped = last.map((each) => each.offsetTop < story.scrollTop - 2);
  const newest = last.filter((each) => each.offsetHeight > 1).pop();
  last.forEach((each, n) => {
    each.classList.toggle("clipped", Boolean(areClipped[n]) && each !== newest);
  });
}

/**
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 */
function append(list, rows) {
  if (!rows.length) return;
  const isReading = list.scrollHeight - list.scrollTop - list.clientHeight > NEAR_THE_END;
  const latest = rows.filter((each) => !each.classList.contains("unseen")).slice(-2);
  if (latest.length) {
    for (const old of list.querySelectorAll(".latest")) old.classList.remove("latest");
  }
  for (const each of latest) each.classList.add("latest");
  const last = list.lastElementChild;
  if (last && last.matches(".of-passing")) last.remove();
  list.append(...rows);
  while (list.childElementCount > MOST_LINES) list.children[0].remove();
  if (!(isReading && isOpen())) list.scrollTop = list.scrollHeight;
  if (list === story) markClipped();
}

/**
 * @param {string} speaker
 * @param {string} text
 */
function hear(speaker, text) {
  const seat = shown.people.findIndex((person) => person.name === speaker);
  if (seat >= 0) bubble(seat, text);
  const isMine = shown.mine.includes(seat);
  if (!isMine) sound("talk");
  if (isGlimpsed && !isMine) markUnread(unread + 1);
  isGlimpsed = !(isMine || isOpen());
}

/** On a wide screen there is no button, and the log is always open. */
function isOpen() {
  return opener.getAttribute("aria-expanded") === "true" || !opener.offsetParent;
}

/** @param {number} count */
function markUnread(count) {
  unread = count;
  write(byId("unread"), count ? String(count) : "");
}

function toTheEnd() {
  for (const list of [story, talk]) list.scrollTop = list.scrollHeight;
  markClipped();
}

/** @param {boolean} open */
function openLog(open) {
  opener.setAttribute("aria-expanded", String(open));
  byId("table").classList.toggle("reading", open);
  if (open) {
    catchBack();
    markUnread(0);
    isGlimpsed = false;
  }
  toTheEnd();
}

onBack("log", () => {
  const wasOpen = opener.getAttribute("aria-expanded") === "true";
  if (wasOpen) openLog(false);
  return wasOpen;
});
opener.addEventListener("click", () => openLog(!isOpen()));
byId("log").addEventListener("click", () => isOpen() || openLog(true));
for (const list of [story, talk]) new ResizeObserver(toTheEnd).observe(list);

watch(["room"], () => {
  if (shown.room === "table") return;
  fill(story);
  fill(talk);
  markUnread(0);
  openLog(false);
});

// A replay tells its own story, and afresh after each jump.
watch(["is_replay", "jumps"], () => {
  if (!(shown.is_replay || setAside)) return;
  if (!setAside) openLog(false);
  const own = setAside || [...story.children];
  setAside = shown.is_replay ? own : null;
  fill(story, ...(setAside ? [] : own));
  fill(payment);
  toTheEnd();
});

// A payment stays in sight only while its hand lasts. After that it is part of the story.
watch(["table", "headline"], () => {
  const now = `${shown.table.game_id} ${shown.headline}`;
  if (now === hand) return;
  hand = now;
  fill(payment);
  for (const each of story.querySelectorAll(".paid")) each.classList.remove("paid");
  toTheEnd();
});

watch(["pin"], () => {
  const { before, link, after } = shown.pin || {};
  const attributes = { href: link, target: "_blank", rel: "noopener noreferrer" };
  const anchor = link && Object.assign(make("a", "", link), attributes);
  fill(byId("pin"), shown.pin && drawing("sign-pin"), before, anchor, after);
});
