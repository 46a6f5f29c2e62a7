// Puts the page together, and gives the machine its frames.
import { chosenInAddress, putInAddress } from './address.js';
import { Controls } from './controls.js';
import { element, say } from './dom.js';
import { wireFiles } from './files.js';
import { Leds } from './leds.js';
import { startPython } from './python.js';
import { Saves } from './saves.js';
import { Speaker } from './speaker.js';
import { wireToolbar } from './toolbar.js';

const canvas = /** @type {HTMLCanvasElement} */ (element('leds'));
const chooser = /** @type {HTMLSelectElement} */ (element('panels'));

/** A fault of ours. A traceback's last line names it. @param {unknown} fault */
function report(fault) {
  say(`Something went wrong (${String(fault).trim().split('\n').at(-1)}). Reload the page.`, true);
}

addEventListener('error', (event) => report(event.error));
addEventListener('unhandledrejection', (event) => report(event.reason));
say('Starting…', true);
export const { site, python } = await startPython();

const saves = new Saves(site.name, site.ownGames);
const panels = new Map(site.panels.flatMap((one) => one.builds.map((name) => [name, one])));
/** @type {string[]} */
const complaints = [];
const games = new Map(site.games.map((name) => [name, name]));
const linkedGame = chosenInAddress('game', games, complaints);
const lastPanel = panels.get(saves.recall('panel') ?? '') ?? site.panels[0];
let panel = chosenInAddress('board', panels, complaints) ?? lastPanel;

/** What simulator/web/parts.py builds its console on. */
export const page = {
  leds: new Leds(canvas, panel),
  speaker: new Speaker(),
  controls: new Controls(element('case')),
  performance,
  zoneSeconds: () => -60 * new Date().getTimezoneOffset(),
  saves,
  say,
  ask: (/** @type {string} */ question) => confirm(question),
};
export const machine = python
  .pyimport('simulator.web.machine')
  .Machine(page, panel, JSON.stringify([site.added, site.lineup]));
const { frame, state } = machine; // Each look-up would make a new proxy.

let timer = 0;
let shown = '{}';
function runFrame() {
  timer = setTimeout(runFrame, frame());
  const now = state();
  if (now !== shown) follow(JSON.parse(now), JSON.parse(shown));
  shown = now;
}

/** @param {import('./python.js').State} now @param {import('./python.js').State} before */
function follow(now, before) {
  canvas.dataset.screen = now.screen;
  canvas.setAttribute('aria-label', `LED panel, showing: ${now.screen.replaceAll('_', ' ')}`);
  if (now.error !== (before.error ?? '')) say(now.error, true);
  if (now.screen !== 'loading') putInAddress({ game: now.game });
  page.controls.claimed = now.claimed;
  // Esc always pauses, so in a game that takes B, its label names the other key.
  element('b').dataset.key = page.controls.gameTakesB ? 'X' : 'Esc';
  document.body.classList.toggle('two-pads', now.twoPads);
  element('pause').textContent = now.screen === 'pause' ? 'Resume' : 'Pause';
  element('pause').setAttribute('aria-disabled', String(!now.pausable));
  element('sound').setAttribute('aria-pressed', String(now.sound));
}

function followPanel() {
  chooser.value = panel.builds[0];
  element('build').textContent = `${chooser.value} · ${panel.width}×${panel.height}`;
  document.body.classList.toggle('one-colour', Boolean(panel.ledColour));
  putInAddress({ board: panel === site.panels[0] ? '' : chooser.value });
}

/** A hidden page gets no frames, so a game waits for its player. */
function followVisibility() {
  clearTimeout(timer);
  if (document.hidden) machine.look_away();
  else runFrame();
}

chooser.append(...site.panels.map(({ title, builds }) => new Option(title, builds[0])));
chooser.addEventListener('change', () => {
  panel = panels.get(chooser.value) ?? panel;
  page.leds = new Leds(canvas, panel);
  machine.change_panel(panel);
  saves.remember('panel', chooser.value);
  followPanel();
});
canvas.addEventListener('pointerdown', (event) => {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const x = Math.floor(((event.clientX - left) / width) * panel.width);
  const y = Math.floor(((event.clientY - top) / height) * panel.height);
  if (event.button === 0 && x >= 0 && y >= 0 && x < panel.width && y < panel.height)
    page.controls.addClick(x, y);
});
addEventListener('beforeunload', (event) => machine.closing_loses() && event.preventDefault());
addEventListener('pagehide', () => machine.look_away());
addEventListener('blur', () => machine.look_away());
document.addEventListener('visibilitychange', followVisibility);
wireToolbar(machine);
wireFiles(machine);

say(complaints.join(' '));
if (saves.wasMuted && JSON.parse(state()).sound) machine.switch_sound();
if (linkedGame) machine.enter(linkedGame);
followPanel();
followVisibility();
