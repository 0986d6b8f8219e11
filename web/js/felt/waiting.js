/** The felt before a game: what will be played, who is here and, for the host, the invitation. */

/** @import {Person} from "../types.js" */

import { emblem } from "../blocks.js";
import { byId, fill, make, named, write } from "../dom.js";
import { queue } from "../jobs.js";
import { linkCard, qrCode } from "../links.js";
import { shown, watch, word } from "../store.js";
import { counter } from "./pieces.js";

const waiting = byId("waiting");

/** Names are as large as they can be with all of them in sight. */
function fit() {
  for (const size of ["large", "small", "smallest"]) {
    byId("guests").dataset.size = size;
    if (waiting.scrollHeight <= waiting.clientHeight) return;
  }
}

/**
 * @param {Person} person
 * @param {number} seat
 */
function guest(person, seat) {
  const place = make("span", "place", counter(person));
  place.dataset.spot = `seat-${seat}`;
  const mark = person.mark && make("small", "", ` ${person.mark}`);
  const element = make("li", "guest", place, make("span", "", named(person.name), mark));
  element.classList.toggle("absent", Boolean(person.is_absent));
  element.classList.toggle("me", shown.mine.includes(seat));
  return element;
}

watch(["table", "people", "mine", "awaited"], () => {
  const { table, people } = shown;
  const isWaiting = table.phase === "waiting";
  waiting.hidden = !isWaiting;
  const awaited = (shown.awaited || []).map((name) => ({
    name,
    mark: word("awaited"),
    is_absent: true,
  }));
  fill(byId("guests"), ...(isWaiting ? [...people, ...awaited].map(guest) : []));
  byId("company").children[0].setAttribute("data-count", String(people.length));
  fill(byId("waiting-emblem"), emblem(table.emblem));
  write(byId("waiting-title"), table.title);
  write(byId("waiting-tagline"), table.tagline);
});

watch(["last_time"], () => write(byId("last-time"), shown.last_time));
watch(["small_print"], () => write(byId("waiting-small-print"), shown.small_print));

watch(["invitation", "words"], () => {
  waiting.classList.toggle("inviting", Boolean(shown.invitation));
  fill(byId("invitation"), shown.invitation && linkCard(shown.invitation));
  fill(byId("latecomers"), shown.invitation && qrCode(shown.invitation));
});

watch(["table", "people", "awaited", "last_time", "invitation"], fit);
new ResizeObserver(() => queue(fit)).observe(waiting);
