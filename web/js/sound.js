/** Sounds made on the spot, the buzz for my turn, and the one switch for them all. */

/** @import {Spoken} from "./types.js" */

import { byId } from "./dom.js";
import { send, shown, watch } from "./store.js";

/**
 * Each note: when it starts, its pitch, how long it rings, and how loud it is.
 * @type {Record<string, [number, number, number, number][]>}
 */
// biome-ignore format: a tune to a line
const TUNES = {
  coin: [[0, 2350, 0.25, 0.07], [0, 3520, 0.12, 0.04], [0.07, 2790, 0.35, 0.06]],
  turn: [[0, 784, 0.35, 0.14], [0.13, 1175, 0.6, 0.14]],
  shout: [[0, 880, 0.22, 0.14], [0.2, 698, 0.45, 0.14]],
  talk: [[0, 990, 0.12, 0.05]],
  win: [[0, 523, 0.3, 0.15], [0.14, 659, 0.3, 0.15], [0.28, 784, 0.3, 0.15],
    [0.46, 1047, 1.2, 0.15], [0.46, 784, 1.2, 0.08], [0.46, 659, 1.2, 0.08]],
};
const BUZZ = [70, 60, 70];

/** @type {AudioContext | undefined} */
let context;

/** Browsers keep a page silent until it has been touched. */
function wake() {
  if (!("AudioContext" in window)) return;
  context = context || new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
  // iOS never speaks unless it is first asked to inside a tap.
  const { classList } = document.body;
  if (classList.contains("tv") && "speechSynthesis" in window && !classList.contains("touched")) {
    speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  }
  classList.add("touched");
}

/** A sound track with nothing on it, once the page may make sound. */
export function silence() {
  return context && context.createMediaStreamDestination().stream.getAudioTracks()[0];
}

function isOn() {
  return Boolean(context && shown.preferences.sound);
}

/** @param {"card" | "coin" | "turn" | "shout" | "talk" | "win"} name */
export function sound(name) {
  if (!context || !isOn()) return;
  if (name === "turn" && "vibrate" in navigator) navigator.vibrate(BUZZ);
  if (context.state !== "running") return;
  if (name === "card") swish(context);
  for (const [delay, pitch, seconds, volume] of TUNES[name] || []) {
    const note = context.createOscillator();
    note.type = "triangle";
    note.frequency.value = pitch;
    ring(note, context.currentTime + delay, seconds, volume);
  }
}

/** @param {Spoken} call */
export function speak({ text, lang, interrupts }) {
  if (!isOn() || !("speechSynthesis" in window)) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = lang;
  if (interrupts) speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

/** @param {AudioContext} audio */
function swish(audio) {
  const seconds = 0.09;
  const noise = audio.createBufferSource();
  noise.buffer = audio.createBuffer(1, Math.round(audio.sampleRate * seconds), audio.sampleRate);
  const samples = noise.buffer.getChannelData(0);
  // Each sample leans on the last, which turns a hiss into the sound of paper.
  for (let n = 1; n < samples.length; n++) {
    samples[n] = 0.6 * samples[n - 1] + 0.8 * (Math.random() - 0.5);
  }
  ring(noise, audio.currentTime, seconds, 0.3);
}

/**
 * @param {AudioScheduledSourceNode} source
 * @param {number} start
 * @param {number} seconds
 * @param {number} volume
 */
function ring(source, start, seconds, volume) {
  const level = source.context.createGain();
  level.gain.setValueAtTime(0, start);
  level.gain.linearRampToValueAtTime(volume, start + 0.008);
  level.gain.exponentialRampToValueAtTime(0.0005, start + seconds);
  source.connect(level).connect(source.context.destination);
  source.start(start);
  source.stop(start + seconds);
}

for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, wake, true);
// An iPhone cannot buzz, and its silent switch mutes a page. A television is meant to be heard.
if (!("vibrate" in navigator)) byId("sound").dataset.label = "sound_alone";
if ("audioSession" in navigator && document.body.dataset.target === "television") {
  /** @type {{type: string}} */ (navigator.audioSession).type = "playback";
}
byId("sound").addEventListener("click", () => send({ sound: !shown.preferences.sound }));
watch(["preferences"], () => {
  byId("sound").setAttribute("aria-pressed", String(shown.preferences.sound));
});
