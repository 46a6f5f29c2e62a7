// Puts the page together, and gives the machine its frames.
import { Controls } from './controls.js';
import { fromHex, toHex } from './hex.js';
import { Leds } from './leds.js';
import { startPython } from './python.js';
import { recall, remember, saves } from './saves.js';
import { Speaker } from './speaker.js';

const LARGEST_KB = 100;

const element = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element('leds'));
const chooser = /** @type {HTMLSelectElement} */ (element('panels'));
const picker = /** @type {HTMLInputElement} */ (element('file'));

/** @param {string} text */
function say(text) {
  element('status').textContent = text;
}

/** A fault of ours. A traceback's last line names it. @param {unknown} fault */
function report(fault) {
  say(`Something went wrong (${String(fault).trim().split('\n').at(-1)}). Reload the page.`);
}

addEventListener('error', (event) => report(event.error));
addEventListener('unhandledrejection', (event) => report(event.reason));
say('Starting…');
export const { site, python } = await startPython();
const query = new URLSearchParams(location.search);
const panelNamed = (/** @type {string | null} */ name) =>
  site.panels.find((one) => one.name === name);
let panel = panelNamed(query.get('board')) ?? panelNamed(recall('panel')) ?? site.panels[0];

/** What simulator/web/parts.py builds its console on. */
export const page = {
  leds: new Leds(canvas, panel),
  speaker: new Speaker(),
  controls: new Controls(
    /** @type {HTMLElement} */ (document.querySelector('main')),
    element('pad'),
  ),
  performance,
  saves,
  ask: (/** @type {string} */ question) => confirm(question),
};
export const machine = python
  .pyimport('simulator.web.machine')
  .Machine(page, panel, JSON.stringify(site.added));
const { frame, screen, error, claimed } = machine; // Each look-up would make a new proxy.

let timer = 0;
let lastError = '';
function runFrame() {
  timer = setTimeout(runFrame, frame());
  if (page.controls.claimed !== claimed()) followClaim();
  const [name, trouble] = [screen(), error()];
  if (trouble !== lastError) say(trouble);
  lastError = trouble;
  if (name === canvas.dataset.screen) return;
  canvas.dataset.screen = name;
  canvas.setAttribute('aria-label', `LED panel, showing: ${name.replaceAll('_', ' ')}`);
}

/** Esc always pauses, so in a game that takes B, its label names the other key. */
function followClaim() {
  page.controls.claimed = claimed();
  element('b').dataset.key = page.controls.gameTakesB ? 'X' : 'Esc';
}

/** A hidden page gets no frames, so a game waits for its player. */
function followVisibility() {
  clearTimeout(timer);
  if (document.hidden) machine.rest();
  else runFrame();
}

function nameBuild() {
  chooser.value = panel.name;
  element('build').textContent = `${panel.name} · ${panel.width}×${panel.height}`;
}

/** @param {boolean} muted */
function mute(muted) {
  page.speaker.muted = muted;
  element('sound').setAttribute('aria-pressed', String(!muted));
}

/** @param {File | undefined} file */
async function open(file) {
  if (!file) return;
  if (file.size > 1000 * LARGEST_KB)
    return say(`${file.name} is too large: this page opens files of up to ${LARGEST_KB} KB.`);
  const bytes = await file.arrayBuffer().catch(() => null);
  say(
    bytes ? machine.open(file.name, toHex(new Uint8Array(bytes))) : `${file.name} cannot be read.`,
  );
  canvas.focus();
}

chooser.append(...site.panels.map(({ title, name }) => new Option(title, name)));
let pointed = false; // After a pointer the keys go back to the game; a keyboard keeps its place.
chooser.addEventListener('change', () => {
  panel = panelNamed(chooser.value) ?? panel;
  page.leds = new Leds(canvas, panel);
  machine.change_panel(panel);
  remember('panel', panel.name);
  query.set('board', panel.name);
  history.replaceState(null, '', `?${query}`);
  nameBuild();
  if (pointed) canvas.focus();
});
element('sound').addEventListener('click', () => {
  mute(!page.speaker.muted);
  remember('muted', page.speaker.muted ? 'yes' : '');
  page.speaker.wake();
});
element('open').addEventListener('click', () => picker.click());
picker.addEventListener('change', () => {
  open(picker.files?.[0]);
  picker.value = '';
});
element('download').addEventListener('click', () => {
  const href = URL.createObjectURL(new Blob([fromHex(machine.saves())]));
  Object.assign(document.createElement('a'), { href, download: 'saves.bin' }).click();
});
canvas.addEventListener('pointerdown', (event) => {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const x = Math.floor(((event.clientX - left) / width) * panel.width);
  const y = Math.floor(((event.clientY - top) / height) * panel.height);
  if (event.button === 0 && x >= 0 && y >= 0 && x < panel.width && y < panel.height)
    page.controls.addClick(x, y);
});
addEventListener('click', (event) => {
  if (event.detail && !(event.target instanceof Element && event.target.closest('label')))
    canvas.focus();
});
for (const type of ['keydown', 'pointerdown', 'pointerup']) {
  addEventListener(type, () => {
    pointed = type !== 'keydown';
    if (navigator.userActivation?.isActive ?? true) page.speaker.wake();
  });
}
for (const type of /** @type {const} */ (['dragover', 'dragleave', 'drop'])) {
  addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle('dropping', type === 'dragover');
    if (type === 'drop') open(event.dataTransfer?.files[0]);
  });
}
addEventListener('pagehide', () => machine.rest());
document.addEventListener('visibilitychange', followVisibility);

say('');
nameBuild();
mute(Boolean(recall('muted')));
const game = query.get('game');
if (game && site.games.includes(game)) machine.enter(game);
else if (game) say(`There is no game named ${game} here.`);
canvas.focus({ preventScroll: true });
followVisibility();
