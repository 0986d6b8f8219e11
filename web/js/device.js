/** What the phone itself does: its keyboard takes room, and its screen would fall asleep. */

import { shown, watch } from "./store.js";

/** Less than this share of the window is left only when a keyboard is up. */
const WITH_KEYBOARD = 0.75;

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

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
  if (!("wakeLock" in navigator)) return;
  const isWanted = shown.room === "table" && !document.hidden;
  if (isWanted && !lock) {
    lock = navigator.wakeLock.request("screen").catch(() => {
      lock = undefined;
      return undefined;
    });
  } else if (lock && !isWanted) {
    lock.then((held) => held && held.release());
    lock = undefined;
  }
}

if (window.visualViewport) {
  for (const change of ["resize", "scroll"]) window.visualViewport.addEventListener(change, fit);
}
document.addEventListener("visibilitychange", keepAwake);
document.addEventListener("click", keepAwake);
watch(["room"], keepAwake);
fit();
