/** What the phone itself does: its keyboard takes room, and its screen would fall asleep. */

import { byId, make, unspoken } from "./dom.js";
import { silence } from "./sound.js";
import { shown, watch } from "./store.js";

/** Less than this share of the window is left only when a keyboard is up. */
const WITH_KEYBOARD = 0.75;
const FRAME_MS = 1000;

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
const film = Object.assign(make("video", "film"), { playsInline: true });

/** iOS lays its keyboard over the page, so the page takes the size of what is left. */
function fit() {
  const viewport = window.visualViewport;
  if (!viewport || viewport.scale > 1.01) return;
  const root = document.documentElement;
  root.style.setProperty("--height", `${viewport.height}px`);
  root.style.setProperty("--top", `${viewport.offsetTop}px`);
  root.classList.toggle("keyboard", viewport.height < root.clientHeight * WITH_KEYBOARD);
}

function keepAwake() {
  const isWanted = shown.room === "table" && !document.hidden;
  if (!("wakeLock" in navigator)) {
    playFilm(isWanted);
  } else if (isWanted && !lock) {
    lock = navigator.wakeLock.request("screen").catch(() => {
      lock = undefined;
      return undefined;
    });
  } else if (lock && !isWanted) {
    lock.then((held) => held && held.release());
    lock = undefined;
  }
}

/**
 * Plain HTTP has no wake lock, but a screen stays on while it shows a film: here, of one black dot.
 * @param {boolean} isWanted
 */
function playFilm(isWanted) {
  if (!isWanted) return film.pause();
  if (!film.srcObject) {
    const dot = Object.assign(make("canvas"), { width: 2, height: 2 });
    const pen = /** @type {CanvasRenderingContext2D} */ (dot.getContext("2d"));
    film.srcObject = dot.captureStream();
    setInterval(() => pen.fillRect(0, 0, 2, 2), FRAME_MS);
    document.body.append(unspoken(film));
  }
  // iOS counts only a film that has sound, however silent.
  const stream = /** @type {MediaStream} */ (film.srcObject);
  const track = stream.getAudioTracks()[0] || silence();
  if (track) stream.addTrack(track);
  film.muted = !(track && shown.preferences.sound);
  film.play().catch(() => {});
}

if (window.visualViewport) {
  for (const change of ["resize", "scroll"]) window.visualViewport.addEventListener(change, fit);
}
document.addEventListener("visibilitychange", keepAwake);
document.addEventListener("click", keepAwake);
watch(["room", "preferences"], keepAwake);
fit();

// What stays in place needs a ground of its own once the rest scrolls under it.
const table = byId("table");
const parts = new ResizeObserver(() => {
  table.classList.toggle("overflowing", table.scrollHeight > table.clientHeight + 1);
});
for (const part of [table, ...table.children]) parts.observe(part);
