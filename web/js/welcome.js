/** The first screen: a name, and one button. */

import { byId, write } from "./dom.js";
import { send, shown, watch, word } from "./store.js";

const name = /** @type {HTMLInputElement} */ (byId("name"));

/** @param {string} reason Why the last try failed. What was typed stays. */
export function refuse(reason) {
  write(byId("welcome-error"), reason);
  if (reason) byId("name-field").scrollIntoView({ block: "nearest" });
}

byId("welcome").addEventListener("submit", (event) => {
  event.preventDefault();
  refuse("");
  send({ sit: name.value });
});
byId("language").addEventListener("click", () => {
  refuse("");
  send({ lang: word("other_lang") });
});
byId("enter").removeAttribute("disabled");

watch(["welcome"], () => {
  if (!shown.welcome) return;
  write(byId("welcome-heading"), shown.welcome.heading);
  write(byId("welcome-text"), shown.welcome.text);
  if (name !== document.activeElement && !name.value) name.value = shown.welcome.name;
});
