/** Three sentences for someone new to the game. They go with the first move, or when dismissed. */

import { byId, fill, make, write } from "../dom.js";
import { tell } from "../log.js";
import { shown, watch } from "../store.js";

const primer = byId("primer");
let drawn = "";

/** @param {boolean} isShown */
function reveal(isShown) {
  primer.hidden = !isShown;
  byId("table").classList.toggle("primed", isShown);
}

watch(["primer"], () => {
  const lines = shown.primer || [];
  // Every new socket brings it again.
  if (lines.join() === drawn) return;
  drawn = lines.join();
  reveal(lines.length > 0);
  fill(byId("primer-lines"), ...lines.map((line) => make("p", "", line)));
  tell(lines.map((text) => ({ text, kind: "detail" })));
});

watch(["small_print"], () => write(byId("primer-small-print"), shown.small_print));

byId("got-it").addEventListener("click", () => reveal(false));
