/** Making elements. Text only ever becomes a text node. */

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...Child} children
 */
export function make(tag, classes = "", ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.textContent = "";
  for (const child of children) {
    if (child) element.append(child instanceof Node ? child : unbroken(child));
  }
}

/**
 * @param {Element} element
 * @param {number} count Of its children.
 */
export function keepFirst(element, count) {
  for (const child of [...element.children].slice(count)) child.remove();
}

/**
 * @param {ParentNode} within
 * @param {string} selector
 */
export function removeAll(within, selector) {
  for (const each of within.querySelectorAll(selector)) each.remove();
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function makeSvg(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * One of the sprite sheets' symbols. Without a label it is decoration.
 * @param {string} symbol
 */
export function drawing(symbol, label = "") {
  const kind = symbol.startsWith("card-") ? "face" : "icon";
  const svg = makeSvg(
    "svg",
    label
      ? { class: kind, role: "img", "aria-label": label }
      : { class: kind, "aria-hidden": "true" },
  );
  svg.append(makeSvg("use", { href: `#${symbol}` }));
  return svg;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * Leaves the same words alone, or a screen reader would say them again.
 * @param {Element} element
 * @param {string | undefined} text
 */
export function write(element, text = "") {
  const words = unbroken(text);
  if (element.textContent !== words) element.textContent = words;
}

/**
 * A line never breaks between an amount and its sign.
 * @param {string | undefined} text
 */
export function unbroken(text = "") {
  return text.replace(/(\d) €/g, "$1\u00a0€");
}

/**
 * A name or an address, in whatever direction it is written, and safe from translators.
 * @param {string} name
 */
export function named(name, classes = "") {
  return Object.assign(make("bdi", classes, name), { translate: false });
}

/** @param {Element} element */
export function unspoken(element) {
  element.setAttribute("aria-hidden", "true");
  return element;
}

/**
 * @param {string} label
 * @param {string} classes
 * @param {() => void} onPress
 */
export function button(label, classes, onPress) {
  const element = make("button", classes, label);
  element.type = "button";
  element.addEventListener("click", onPress);
  return element;
}
