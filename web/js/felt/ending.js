/** The win: who won what, confetti, and the evening's podium. */

import { byId, fill, make, write } from "../dom.js";
import { podium } from "../podium.js";
import { sound } from "../sound.js";
import { isStill, shown, watch } from "../store.js";
import { rung } from "./grids.js";

const CONFETTI = 70;

function throwConfetti() {
  const air = byId("air");
  const { clientWidth: width, clientHeight: height } = air;
  for (let n = 0; n < CONFETTI; n++) {
    const piece = make("i", `confetto shade-${n % 5}`);
    air.append(piece);
    const x = Math.random() * width;
    /** @type {(across: number, down: number, turns: number) => string} */
    const at = (across, down, turns) =>
      `translate(${across}px, ${down}px) rotate(${turns * n}deg) rotateX(${turns * 40}deg)`;
    const keyframes = [
      { transform: at(n % 2 ? 0 : width, height, 0), opacity: 1, easing: "ease-out" },
      {
        transform: at(x, Math.random() * height * 0.35, 6),
        opacity: 1,
        offset: 0.2,
        easing: "ease-in",
      },
      { transform: at(x + 60 * (Math.random() - 0.5), height, 24), opacity: 0.2 },
    ];
    const timing = { duration: 2600 + Math.random() * 1800, delay: Math.random() * 500 };
    piece.animate(keyframes, timing).onfinish = () => piece.remove();
  }
}

watch(["verdict"], () => {
  const ending = byId("ending");
  const isNews = ending.hidden && shown.table.phase === "playing";
  ending.hidden = !shown.verdict;
  byId("felt").classList.toggle("won", Boolean(shown.verdict));
  write(byId("verdict"), shown.verdict);
  if (!(shown.verdict && isNews)) return;
  sound("win");
  if (!isStill()) throwConfetti();
});

watch(["podium"], () => {
  const placings = shown.podium || [];
  for (const id of ["this-game", "evening"]) byId(id).hidden = !placings.length;
  fill(byId("podium"), podium(placings));
});

watch(["prizes"], () => fill(byId("prizes-won"), ...(shown.prizes || []).map(rung)));
watch(["my_results"], () => {
  fill(byId("my-results"), ...(shown.my_results || []).map((line) => make("p", "", line)));
});
