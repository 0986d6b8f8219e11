/** The sprite sheets. Each is fetched when first needed, and what uses it fills in by itself. */

import { byId } from "./dom.js";

const RETRY_MS = 3000;
const asked = new Set([""]);

/** @param {string | undefined} sheet */
export async function need(sheet = "") {
  if (asked.has(sheet)) return;
  asked.add(sheet);
  try {
    const response = await fetch(new URL(`../art/${sheet}.svg`, import.meta.url));
    if (!response.ok) throw new Error(response.statusText);
    const parsed = new DOMParser().parseFromString(await response.text(), "image/svg+xml");
    byId("sprites").append(parsed.documentElement);
  } catch {
    asked.delete(sheet);
    setTimeout(() => need(sheet), RETRY_MS);
  }
}

const awaited = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    awaited.unobserve(target);
    need(/** @type {HTMLElement} */ (target).dataset.sheet);
  }
});

/**
 * For something in a long list, which may never be scrolled to.
 * @param {HTMLElement} element
 * @param {string} sheet
 */
export function needInSight(element, sheet) {
  element.dataset.sheet = sheet;
  awaited.observe(element);
}
