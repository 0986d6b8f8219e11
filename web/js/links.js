/** A link to hand on: as a QR code, as text, and by Share or Copy. */

/** @import {Link} from "./types.js" */

import { button, make, named } from "./dom.js";
import { note } from "./notices.js";
import { word } from "./store.js";

/** Pixels along one square of a QR code. */
const DOTS = 12;

/** @param {Link} handed */
export function linkCard(handed) {
  const { link, message } = handed;
  const text = message ? `${message} ${link}` : link;
  return make(
    "div",
    "link-card",
    qrCode(handed),
    named(link.replace(/^https?:\/\//, ""), "address"),
    message && sharing(text),
  );
}

/**
 * Share needs HTTPS, and is not offered without.
 * @param {string} text
 */
export function sharing(text) {
  const share = () => navigator.share({ text }).catch(() => {});
  const shareButton = "share" in navigator && button(word("share"), "button first", share);
  return make("div", "link-buttons", shareButton, copyButton(text, !shareButton));
}

/**
 * @param {string} text
 * @param {boolean} isAlone
 */
function copyButton(text, isAlone) {
  return button(word("copy"), isAlone ? "button first lone" : "button second", async () => {
    const isCopied = await copy(text);
    note(word(isCopied ? "copied" : "not_copied"), !isCopied);
  });
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain http has no clipboard, but still has the old way.
    const focused = document.activeElement;
    const holder = Object.assign(make("textarea", "unseen"), { value: text, readOnly: true });
    document.body.append(holder);
    holder.select();
    const isCopied = document.execCommand("copy");
    holder.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return isCopied;
  }
}

/**
 * On a canvas, which no dark mode or high contrast theme recolours.
 * @param {Link} handed
 */
export function qrCode({ size, path }) {
  const canvas = Object.assign(make("canvas", "qr"), { width: size * DOTS, height: size * DOTS });
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", word("qr"));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(DOTS, DOTS);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, size, size);
  pen.fillStyle = "#000";
  pen.fill(new Path2D(path));
  return canvas;
}
