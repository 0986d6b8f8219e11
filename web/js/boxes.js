/** Where elements lie, and how far apart. */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/**
 * Where it is laid out, whatever scrolls or animates it.
 * @param {HTMLElement} element
 * @returns {Box}
 */
export function boxOf(element) {
  const parent = element.offsetParent;
  const from = parent instanceof HTMLElement ? boxOf(parent) : { left: 0, top: 0 };
  const [left, top] = [from.left + element.offsetLeft, from.top + element.offsetTop];
  return { left, top, right: left + element.offsetWidth, bottom: top + element.offsetHeight };
}

/**
 * Less than zero if they overlap.
 * @param {Box} a
 * @param {Box} b
 */
export function gap(a, b) {
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
}
