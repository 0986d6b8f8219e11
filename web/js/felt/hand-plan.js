/** Where all lies at a table whose cards are played from the hand. Pure geometry, in pixels. */

/** @import {Point, Size} from "./ring.js" */

/**
 * @typedef {Point & Size} Box By its centre.
 * @typedef {Point & {width: number}} Lying A card, by its centre.
 * @typedef {{unit: number, across: number, seats: Point[], middle: Box, hand: Box, card: number}} Plan
 */

/** A card's height, in widths. */
const TALL = 1.6;
/** In units of type: see hand-table.css. */
const SEAT = { width: 5.9, height: 5.2 };
const [CORNER, MY_PLATE, CAPTION] = [6.3, 1.5, 2.1];
/** In widths: from one card to the next, and the least at which a thumb hits the one it sees. */
const [STEP, LEAST_STEP] = [1.08, 0.53];

/**
 * @param {Size} felt
 * @param {number} count Of the seats, which are given from the bottom, by way of the right.
 * @param {number} most The cards of the hand at the foot. With none, a seat is there like any other.
 * @returns {Plan}
 */
export function planOf({ width, height }, count, most) {
  const unit = Math.max(10, Math.min(width / 27, height / (most ? 25 : 23)));
  const [across, down] = [
    Math.max(SEAT.width * unit, Math.min(width / 6.2, 8 * unit)),
    SEAT.height * unit,
  ];
  const room = width - 4;
  const card = most
    ? Math.min(height * 0.2, room / (1 + Math.max(2.4, (most - 1) * LEAST_STEP)))
    : 0;
  const foot = most ? card * TALL + MY_PLATE * unit : down;
  const hand = {
    x: width / 2,
    y: height - foot + (card * TALL) / 2,
    width: room,
    height: card * TALL,
  };
  const [top, bottom] = [
    count > 4 ? CORNER * unit : down + unit * 0.9,
    height - foot - CAPTION * unit,
  ];
  const between = width - 2 * (count > 2 ? across + 2 : unit * 2);
  const middle = { x: width / 2, y: (top + bottom) / 2, width: between, height: bottom - top };
  const onASide = Math.floor((count - 1) / 2);
  const first = Math.max(CORNER * unit, middle.y - (onASide * down) / 2) + down / 2;
  const seats = Array.from({ length: count }, (_, place) => {
    if (!place) return { x: width / 2, y: height - (most ? unit : down / 2) };
    if (2 * place === count) return { x: width / 2, y: down / 2 };
    const fromTheTop = Math.floor((Math.abs(2 * place - count) - 1) / 2);
    return { x: 2 * place < count ? width - across / 2 : across / 2, y: first + fromTheTop * down };
  });
  return { unit, across, seats, middle, hand, card };
}

/**
 * Each card of a trick lies towards its player: in a cross if that leaves them as large.
 * @param {Box} box
 * @param {number} count
 * @param {number} largest
 * @returns {Lying[]} From the bottom seat, by way of the right.
 */
export function trickIn(box, count, largest) {
  const turned = Array.from({ length: count }, (_, place) => (2 * Math.PI * place) / count);
  const right = turned.map((angle) => Math.sign(Math.round(Math.sin(angle) * 100)));
  const low = turned.map((angle) => Math.max(-1, Math.min(1, 2 * Math.cos(angle))));
  const inCross = Math.min(largest, box.width / (3 * STEP), box.height / (2.04 * TALL));
  const inRow = Math.min(largest, box.width / (count * STEP), box.height / (1.25 * TALL));
  const isCross = count > 3 && inCross > inRow * 0.9;
  const width = isCross ? inCross : inRow;
  const order = turned
    .map((_, place) => place)
    .sort((a, b) => right[a] - right[b] || (right[a] > 0 ? low[a] - low[b] : low[b] - low[a]));
  const drop = Math.min(box.height - width * TALL, width * TALL * (isCross ? 1.04 : 0.5)) / 2;
  const outwards = Math.min(0.8, (box.width / width - (isCross ? 3 : count) * STEP) / 4);
  return turned.map((_, place) => {
    const column = isCross ? right[place] : order.indexOf(place) - (count - 1) / 2;
    return {
      x: box.x + (column * STEP + right[place] * outwards) * width,
      y: box.y + low[place] * drop,
      width,
    };
  });
}

/**
 * Whole, and in as many rows as makes them largest.
 * @param {Box} box
 * @param {number} count
 * @param {number} largest
 * @returns {Lying[]}
 */
export function spreadIn(box, count, largest) {
  /** @param {number} rows */
  const widthIn = (rows) =>
    Math.min(largest, box.width / Math.ceil(count / rows) / STEP, box.height / rows / TALL / 1.05);
  const rows = [1, 2, 3].reduce((best, each) => (widthIn(each) > widthIn(best) ? each : best));
  const [width, inRow] = [widthIn(rows), Math.ceil(count / rows)];
  return Array.from({ length: count }, (_, n) => {
    const row = Math.floor(n / inRow);
    const these = Math.min(inRow, count - row * inRow);
    return {
      x: box.x + ((n % inRow) - (these - 1) / 2) * width * STEP,
      y: box.y + (row - (rows - 1) / 2) * width * TALL * 1.05,
      width,
    };
  });
}

/**
 * Side by side, and over each other if they must.
 * @param {Box} box
 * @param {number} count
 * @param {number} width
 * @returns {Lying[]}
 */
export function fanIn(box, count, width) {
  const step = Math.min(width * STEP, (box.width - width) / Math.max(1, count - 1));
  return Array.from({ length: count }, (_, n) => ({
    x: box.x + (n - (count - 1) / 2) * step,
    y: box.y,
    width,
  }));
}
