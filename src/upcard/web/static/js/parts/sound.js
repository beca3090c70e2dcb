// Quiet sounds for cards and chips. They are made here, so there is nothing to download.

import { keep, kept } from "./kept.js";

const VOLUME = 0.16;
const REST_AFTER = 20_000; // Milliseconds without a touch. Running, it would drain a battery.

/** Each is bursts of filtered noise: when it starts, how long it lasts, its pitch and its ring. */
const SOUNDS = {
  card: [[0, 0.09, 2600, 0.7]],
  turn: [[0, 0.05, 1500, 1]],
  chip: [
    [0, 0.04, 4200, 9],
    [0.045, 0.05, 5200, 11],
  ],
  chips: [0, 0.06, 0.1, 0.17, 0.21].map((at, n) => [at, 0.05, 4000 + 350 * n, 10]),
  shuffle: Array.from({ length: 16 }, (_, n) => [n * 0.035, 0.03, 1800 + 60 * n, 1.2]),
};

let isOn = kept("sound") !== "off";
/** @type {{ audio: AudioContext, noise: AudioBuffer } | undefined} */
let studio;

function openStudio() {
  const audio = new AudioContext();
  const noise = audio.createBuffer(1, audio.sampleRate / 8, audio.sampleRate);
  noise.copyToChannel(
    Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1),
    0,
  );
  return { audio, noise };
}

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!isOn || document.hidden || !window.AudioContext) return;
  const { audio, noise } = (studio ??= openStudio());
  // A browser stays silent until it has been touched. What it missed must not all come then.
  if (audio.state !== "running") return void audio.resume().catch(() => {});
  for (const [after, lasts, frequency, Q] of SOUNDS[name]) {
    const at = audio.currentTime + after;
    const burst = new AudioBufferSourceNode(audio, { buffer: noise });
    const fading = new GainNode(audio, { gain: 0 });
    fading.gain.setValueAtTime(0, at);
    fading.gain.linearRampToValueAtTime(VOLUME * Math.sqrt(Q), at + lasts / 8);
    fading.gain.exponentialRampToValueAtTime(0.001, at + lasts);
    const pitch = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q });
    burst.connect(pitch).connect(fading).connect(audio.destination);
    burst.start(at, 0, lasts);
  }
}

/** @param {HTMLElement} button */
export function soundSwitch(button) {
  button.ariaPressed = String(isOn);
  button.onclick = ({ detail }) => {
    isOn = !isOn;
    keep("sound", isOn ? "on" : "off");
    button.ariaPressed = String(isOn);
    if (detail) button.blur(); // After a click, Enter should deal.
    sound("chip");
  };
  // Safari lets sound start only within a touch, and cards come later than that.
  let resting = 0;
  const wake = () => {
    if (!isOn || !window.AudioContext) return;
    const { audio } = (studio ??= openStudio());
    audio.resume().catch(() => {});
    clearTimeout(resting);
    resting = setTimeout(() => audio.suspend(), REST_AFTER);
  };
  for (const touch of ["click", "keydown"]) addEventListener(touch, wake);
}
