/** A television needs no input. Its one switch asks for the table's talk, which it is not sent. */

import { byId } from "./dom.js";
import { send, watch } from "./store.js";

const { body } = document;

body.classList.toggle("tv", body.dataset.target === "television");
byId("show-talk").addEventListener("click", () => {
  const isOn = body.classList.toggle("with-talk");
  byId("show-talk").setAttribute("aria-pressed", String(isOn));
  send({ shows_talk: isOn });
});

// A server that has restarted has forgotten the switch.
watch(["room"], () => {
  if (body.classList.contains("with-talk")) send({ shows_talk: true });
});
