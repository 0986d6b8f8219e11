/** Where seats go: round the rail, as large as they can be without touching. Pure geometry. */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{width: number, height: number}} Size
 * @typedef {{places: Point[], unit: number, seat: Size, kind: "full" | "named" | "bead"}} Ring
 */

const SAMPLES = 720;
/** 2 would be an ellipse. A table is squarer, and uses the corners of a small screen. */
const SQUARENESS = 5;
/** The table's shape, between -1 and 1: from the bottom, by way of the right. */
const OUTLINE = Array.from({ length: SAMPLES + 1 }, (_, n) => {
  const angle = (2 * Math.PI * n) / SAMPLES;
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const reach = (Math.abs(sin) ** SQUARENESS + Math.abs(cos) ** SQUARENESS) ** (-1 / SQUARENESS);
  return { x: reach * sin, y: reach * cos };
});
const SMALLEST_TYPE = 10;
/** In a crowd a seat is a bead, with its name while that can be read. In units of type. */
const NAMED_BEAD = { width: 4.9, height: 4.3 };
const BEAD = { width: 3, height: 3 };
/** In seats, from centre to centre. */
const APART = 0.97;
const ELBOW_ROOM = 14;
const LEAST_MIDDLE = { width: 130, height: 84 };

/**
 * @param {Size} felt
 * @param {number} count The seats to place, which leaves out mine.
 * @param {Size} shape Of a seat, in units of its type.
 * @param {number} largest The largest unit to try, in pixels.
 * @param {Size | undefined} mine What my own seat takes at the bottom, in pixels.
 * @returns {Ring} From my right-hand neighbour onwards, which is counter-clockwise.
 */
export function arrange(felt, count, shape, largest, mine) {
  /** @type {[Ring["kind"], Size][]} */
  const legible = [
    ["full", shape],
    ["named", NAMED_BEAD],
  ];
  for (const [kind, size] of legible) {
    for (let unit = largest; unit >= SMALLEST_TYPE; unit -= 0.5) {
      const seat = scaled(size, unit);
      const hasMiddle =
        felt.width - 2 * seat.width >= LEAST_MIDDLE.width &&
        felt.height - seat.height - (mine || seat).height >= LEAST_MIDDLE.height;
      if (!hasMiddle || count > mostAround(felt, seat)) continue;
      const places = spread(felt, count, seat, mine);
      if (areApart(places, seat)) return { places, unit, seat, kind };
    }
  }
  for (let unit = Math.min(largest, 15); ; unit -= 0.25) {
    const seat = scaled(BEAD, unit);
    if (unit > 4 && count > mostAround(felt, seat)) continue;
    const places = spread(felt, count, seat, mine);
    if (unit <= 4 || areApart(places, seat)) return { places, unit, seat, kind: "bead" };
  }
}

/**
 * The ways to fit something between the seats: for each width, the tallest gap down the middle.
 * @param {Size} felt
 * @param {(Point & Size)[]} seats By their centres.
 * @param {number} rim What the rail takes.
 * @returns {(Size & {top: number})[]}
 */
export function clearings(felt, seats, rim) {
  /** @param {Point & Size} seat */
  const clearOf = ({ x, width }) => 2 * Math.abs(x - felt.width / 2) - width - ELBOW_ROOM;
  const widest = felt.width - 2 * rim;
  const widths = new Set([widest, ...seats.map(clearOf).filter((w) => w > 0 && w < widest)]);
  return [...widths].map((width) => {
    const inTheWay = seats.filter((seat) => clearOf(seat) < width).sort((a, b) => a.y - b.y);
    let best = { width, height: 0, top: felt.height / 2 };
    let top = rim;
    for (const { y, height } of [...inTheWay, { y: felt.height - rim, height: 0 }]) {
      if (y - height / 2 - top > best.height) best = { width, height: y - height / 2 - top, top };
      top = Math.max(top, y + height / 2);
    }
    return best;
  });
}

/**
 * @param {Size} size
 * @param {number} by
 */
export function scaled({ width, height }, by) {
  return { width: width * by, height: height * by };
}

/**
 * No more would fit even with square corners, so a crowd need not try each size.
 * @param {Size} felt
 * @param {Size} seat
 */
function mostAround(felt, seat) {
  return (2 * (felt.width / seat.width + felt.height / seat.height - 2)) / APART + 1;
}

/**
 * In seats: two that are less than one apart overlap.
 * @param {Point} a
 * @param {Point} b
 * @param {Size} seat
 */
function distance(a, b, seat) {
  return Math.max(Math.abs(a.x - b.x) / seat.width, Math.abs(a.y - b.y) / seat.height);
}

/**
 * @param {Point[]} places
 * @param {Size} seat
 */
function areApart(places, seat) {
  return places.every((a, n) => places.slice(n + 1).every((b) => distance(a, b, seat) >= APART));
}

/**
 * @param {Size} felt
 * @param {number} count
 * @param {Size} seat
 * @param {Size | undefined} mine
 */
function spread(felt, count, seat, mine) {
  const path = rail(felt, seat).filter(
    ({ x, y }) =>
      !mine ||
      Math.abs(x - felt.width / 2) > (mine.width + seat.width) / 2 ||
      y < felt.height - mine.height - seat.height / 2,
  );
  let length = 0;
  const along = path.map((point, n) => {
    length += distance(point, path[n - 1] || point, seat);
    return length;
  });
  // Beside my seat there is nearly a full gap if there is room, and none if there is not.
  const gap = mine ? Math.max(length / (count + 0.7), Math.min(1.1, length / (count - 1))) : 0;
  // For an onlooker nobody sits at the bottom, which leaves the middle more room.
  const first = mine ? (length - gap * (count - 1)) / 2 : length / count / 2;
  let reached = 0;
  return Array.from({ length: count }, (_, n) => {
    const wanted = first + n * (mine ? gap : length / count);
    while (along[reached] < wanted - 1e-6) reached++;
    return path[reached] || { x: 0, y: 0 };
  });
}

/**
 * The line that seats are centred on.
 * @param {Size} felt
 * @param {Size} seat
 */
function rail(felt, seat) {
  return OUTLINE.map(({ x, y }) => ({
    x: (felt.width + (felt.width - seat.width) * x) / 2,
    y: (felt.height + (felt.height - seat.height) * y) / 2,
  }));
}
