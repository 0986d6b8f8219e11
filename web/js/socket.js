// The socket to the server, which comes back by itself. Its other end is server/web/sockets.py.

/**
 * @typedef {"connecting" | "open" | "away" | "restarting" | "ended"} State
 * @typedef {object} Listener
 * @property {(frame: any) => void} onFrame
 * @property {(state: State, text: string) => void} onState `text` is the server's reason, if any.
 * @property {(token: string) => void} onToken
 */

// All in milliseconds.
const QUIET = 20000;
const TO_ANSWER = 8000;
const TO_ANSWER_ON_WAKING = 900;
const TO_CONNECT = 4000;
const LONGEST_TO_CONNECT = 16000;
const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 4000;
const RESTART_SPREAD = 3000;

/** The files' address holds their version: /static/VERSION/js/socket.js. */
const VERSION = new URL(import.meta.url).pathname.split("/")[2];

export class Socket {
  /**
   * @param {Listener} listener
   * @param {string} token The last that it was given.
   */
  constructor(listener, token = "") {
    /** @type {State} */
    this.state = "connecting";
    /** @private */
    this.listener = listener;
    /** @private */
    this.token = token;
    /** @private Whether the server answered a request, after the last socket had failed. */
    this.isServerUp = false;
    /** @private */
    this.text = "";
    /** @private Tells the server that a new socket is this same page. */
    this.tab = randomId();
    /** @private @type {WebSocket | null} */
    this.socket = null;
    /** @private @type {object[]} What was sent before the first connection. */
    this.early = [];
    /** @private Only one thing is ever awaited: a connection, an answer, or the next try. */
    this.timer = 0;
    /** @private */
    this.failures = 0;
    /** @private */
    this.hasOpened = false;
    /** @private */
    this.triedAt = 0;
    /** @private Something was sent, and nothing has been heard since. */
    this.isInDoubt = false;

    const wake = () => this.wake();
    document.addEventListener("visibilitychange", wake);
    window.addEventListener("pageshow", wake);
    window.addEventListener("online", wake);
    this.connect();
  }

  /**
   * Nothing is kept for after an absence: by then it would answer a table that has moved on.
   * @param {object} message
   * @returns {boolean} Whether it is on its way.
   */
  send(message) {
    if (this.state === "connecting") {
      this.early.push(message);
      return true;
    }
    if (this.state !== "open" || !this.socket) return false;
    this.socket.send(JSON.stringify(message));
    // More taps must not put off the finding that nobody is listening.
    if (!this.isInDoubt) this.after(TO_ANSWER_ON_WAKING, () => this.probe(TO_ANSWER / 2));
    this.isInDoubt = true;
    return true;
  }

  /** After it has ended, and only because the person asks: it may take the seat from another tab. */
  reopen() {
    this.tab = randomId();
    this.failures = 0;
    this.report("away");
    this.connect();
  }

  /** @private */
  connect() {
    this.abandon();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
    this.socket = socket;
    this.triedAt = performance.now();
    socket.onopen = () => {
      const { tab, token, hasOpened: again } = this;
      const open = {
        path: location.pathname,
        version: VERSION,
        hidden: document.hidden,
        tab,
        token,
        again,
      };
      socket.send(JSON.stringify({ open }));
    };
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = () => this.retry();
    this.after(Math.min(TO_CONNECT * (1 + this.failures), LONGEST_TO_CONNECT), () => this.retry());
  }

  /**
   * @private
   * @param {any} frame
   */
  receive(frame) {
    this.isInDoubt = false;
    this.after(QUIET, () => this.probe(TO_ANSWER));
    switch (frame.socket) {
      case undefined:
        this.listener.onFrame(frame);
        break;
      case "ready":
        this.failures = 0;
        this.hasOpened = true;
        this.isServerUp = false;
        if (frame.text) {
          this.token = frame.text;
          this.listener.onToken(frame.text);
        }
        this.report("open");
        for (const message of this.early.splice(0)) this.send(message);
        break;
      case "reload":
        this.abandon();
        location.reload();
        break;
      case "restarting":
        this.abandon();
        this.report("restarting", frame.text);
        this.failures = Math.log2(LONGEST_PAUSE / FIRST_PAUSE);
        this.after(FIRST_PAUSE + Math.random() * RESTART_SPREAD, () => this.connect());
        break;
      case "ended":
        this.abandon();
        this.report("ended", frame.text);
        break;
    }
  }

  /** @private A phone that has slept may hold a dead socket that still calls itself open. */
  wake() {
    if (document.hidden || this.state === "ended") return;
    if (this.state === "open") {
      this.probe(TO_ANSWER_ON_WAKING);
    } else if (this.socket === null || performance.now() - this.triedAt > TO_ANSWER_ON_WAKING) {
      this.failures = 0;
      this.connect();
    } else if (this.state !== "connecting") {
      this.after(TO_ANSWER_ON_WAKING, () => this.connect());
    }
  }

  /**
   * @private
   * @param {number} patience
   */
  probe(patience) {
    if (this.socket) this.socket.send('{"ping":1}');
    this.isInDoubt = true;
    this.after(patience, () => this.retry());
  }

  /** @private At random, so that a roomful of phones do not all come back at once. */
  retry() {
    this.abandon();
    if (this.state === "open" || this.state === "connecting") this.report("away");
    else this.findOutWhy();
    const longest = Math.min(FIRST_PAUSE * 2 ** this.failures++, LONGEST_PAUSE);
    this.after(longest * (0.25 + 0.75 * Math.random()), () => this.connect());
  }

  /** @private Sockets that keep failing while requests get through are no dropped connection. */
  async findOutWhy() {
    const [path, method] = this.isServerUp ? ["/ws", "POST"] : ["/health", "GET"];
    const reply = await fetch(path, { method }).catch(() => undefined);
    // Whatever else answers, such as a proxy with nothing behind it, is not our server.
    const isOurs = reply && reply.headers.has("X-Robots-Tag") && reply.status < 500;
    const text = reply && isOurs && method === "POST" ? await reply.text() : "";
    if (this.state === "open" || this.state === "ended") return;
    this.isServerUp = Boolean(isOurs);
    if (text || this.state === "away") this.report("away", text.trim());
  }

  /** @private Without waiting to hear that it has closed, which a dead one never says. */
  abandon() {
    clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = null;
    }
  }

  /**
   * @private
   * @param {number} delay
   * @param {() => void} then
   */
  after(delay, then) {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(then, delay);
  }

  /**
   * @private
   * @param {State} state
   */
  report(state, text = "") {
    if (state === this.state && text === this.text) return;
    if (state !== "open") this.early = [];
    this.state = state;
    this.text = text;
    this.listener.onState(state, text);
  }
}

/** `crypto.randomUUID` needs HTTPS. */
function randomId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) =>
    n.toString(36).padStart(7, "0"),
  ).join("");
}
