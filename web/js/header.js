/** The bar at the top: the game, and the seconds. No dialog covers it. */

import { byId, write } from "./dom.js";
import { shown, watch } from "./store.js";

const TICK_MS = 250;
const SHORT_OF_TIME = 5;

const timer = byId("timer");
let ticking = 0;
let total = 1;

function secondsLeft() {
  return Math.max(0, (shown.deadline || 0) - performance.now() / 1000);
}

function tick() {
  const left = secondsLeft();
  write(byId("seconds"), String(Math.round(left)));
  timer.style.setProperty("--left", `${(100 * left) / total}%`);
  timer.classList.toggle("short", left <= SHORT_OF_TIME);
}

watch(["deadline"], () => {
  clearInterval(ticking);
  timer.hidden = !shown.deadline;
  total = Math.max(1, secondsLeft());
  if (shown.deadline) ticking = window.setInterval(tick, TICK_MS);
  tick();
});

watch(["table", "name", "onlookers"], () => {
  const { table, name, onlookers = [] } = shown;
  const title = [name, table.title].filter(Boolean).join(" · ");
  write(byId("title"), name || table.title);
  const terms = [name && table.title, table.terms, ...onlookers];
  write(byId("terms"), terms.filter(Boolean).join(" · "));
  document.title = title ? `${title} · Tavolata` : "Tavolata";
});
