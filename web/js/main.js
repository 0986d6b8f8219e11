/** Starts the page. Each module draws the parts that it watches; this joins them to the socket. */

/** @import {Frame} from "./types.js" */
/** @import {State} from "./socket.js" */

import { need } from "./art.js";
import { remember, remembered } from "./back.js";
import { enable } from "./controls.js";
import "./device.js";
import "./dialog.js";
import { byId, write } from "./dom.js";
import "./felt/ending.js";
import "./felt/felt.js";
import "./felt/grids.js";
import "./felt/primer.js";
import "./felt/waiting.js";
import "./header.js";
import { queue } from "./jobs.js";
import "./lobby.js";
import { banner, farewell, note } from "./notices.js";
import { play } from "./playback.js";
import { Socket } from "./socket.js";
import { sendWith, show, shown, watch, word } from "./store.js";
import { restore, sendAgain } from "./talk.js";
import "./taps.js";
import "./television.js";
import { refuse } from "./welcome.js";

const { body } = document;

/** @param {Frame} frame */
function onFrame(frame) {
  play(frame);
  if (frame.is_whole) queue(() => sendAgain(frame.talk || []));
  for (const { lines, refused, draft } of frame.replies || []) {
    queue(() => {
      if (shown.room === "welcome") refuse(lines.join(" "));
      else note(lines.join(" "), refused);
      if (draft) restore(draft);
    });
  }
}

/**
 * @param {State} state
 * @param {string} text
 */
function onState(state, text) {
  body.classList.toggle("offline", state !== "open");
  enable();
  if (state === "ended") queue(() => farewell(text));
  else banner(state === "open" ? "" : text || word("away"));
}

/** @param {string} token It stands for the cookie that this browser will not keep. */
function onToken(token) {
  if (!remembered().token && body.dataset.target !== "television") note(word("no_cookie"));
  remember({ token });
}

function translate() {
  document.documentElement.lang = word("lang");
  byId("language").lang = word("other_lang");
  byId("say").setAttribute("placeholder", word("say"));
  for (const element of document.querySelectorAll("[data-word]")) {
    write(element, word(element.getAttribute("data-word") || ""));
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", word(element.getAttribute("data-label") || ""));
  }
}

watch(["words"], translate);
show({ words: JSON.parse(byId("words").textContent || "{}") });
need("table");
need(body.dataset.pack);

// With no cookie, the server could not tell who was asking when it refused the page.
const { room } = body.dataset;
if (room !== "too-old" && (room !== "refused" || remembered().token)) {
  const socket = new Socket({ onFrame, onState, onToken }, remembered().token);
  sendWith((request) => socket.send(request));
  byId("come-back").addEventListener("click", () => socket.reopen());
}
