/** All drawing, strictly in order, with a pause now and then so that a slow phone still feels a tap. */

/** @typedef {() => Iterable<void> | void} Job A long one is a generator, and yields to pause. */

const SLICE_MS = 10;

/** @type {Iterator<void>[]} */
const jobs = [];
let isWorking = false;
// Unlike a timeout, a message has no least delay and is not put off in a hidden tab.
const pause = new MessageChannel();
pause.port1.onmessage = work;

/** @param {Job} job It runs after all that were asked for before it. */
export function queue(job) {
  jobs.push(steps(job));
  if (isWorking) return;
  isWorking = true;
  Promise.resolve().then(work);
}

/**
 * So that the cost falls in this slice. The browser would save it all up for one frame.
 * @param {Element} element
 */
export function layOutNow(element) {
  element.getBoundingClientRect();
}

/** @param {Job} job */
function* steps(job) {
  yield* job() || [];
}

function work() {
  const until = performance.now() + SLICE_MS;
  try {
    while (jobs[0] && performance.now() < until) {
      if (jobs[0].next().done) jobs.shift();
    }
  } finally {
    // A job that threw is done at its next step, and the rest go on.
    isWorking = jobs.length > 0;
    if (isWorking) pause.port2.postMessage(null);
  }
}
