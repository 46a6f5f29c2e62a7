// The console's buttons, worked from the keyboard, gamepads, the mouse and fingers.
import { AXES, heldOn } from './gamepads.js';

import { watchWheel } from './wheel.js';

const NAMES = ['up', 'down', 'left', 'right', 'a', 'b', 'extra']; // As in hal/buttons.py.
const RELEASED = 8;
/** @type {Record<string, string>} */
const KEYS = {
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
  Enter: 'a',
  ' ': 'a',
  Escape: 'pause',
  F2: 'extra',
};
const SECOND = '2'; // After a name, it makes that the second player's button.
const SECOND_PAD = 16;
/** By their places, so that they lie together on any layout. @type {Record<string, string>} */
const LETTERS = {
  KeyZ: 'a',
  KeyX: 'b',
  KeyW: 'up2',
  KeyS: 'down2',
  KeyA: 'left2',
  KeyD: 'right2',
  KeyF: 'a2',
  KeyG: 'b2',
};
const [PAD_CENTRE, PAD_REACH] = [0.1, 0.75]; // From its middle, in widths of the direction pad.
const DIAGONAL = 0.5; // In a corner of the pad, the shorter distance is over this of the longer.

/** @param {EventTarget | null} target */
const buttonOf = (target) => (target instanceof HTMLElement && target.dataset.button) || null;

/** A button is down for as long as any key, gamepad or finger holds it. */
export class Controls {
  /** A bit for each button that an action game has taken. */
  claimed = 0;
  /** Whether the panel should name keys, rather than the buttons on the case or a gamepad. */
  byKeyboard = !matchMedia('(pointer: coarse)').matches;
  /** @type {number[]} */
  #events = [];
  /** @type {{x: number, y: number}[]} */
  #clicks = [];
  /** @type {Map<string, string>} */
  #holders = new Map();
  /** What each gamepad had down, by its index. */
  #gamepads = /** @type {Map<number, string[]>} */ (new Map());

  /** @param {HTMLElement} body The case. */
  constructor(body) {
    addEventListener('keydown', (event) => this.#keyDown(event));
    addEventListener('keyup', (event) => this.#hold(event.code || event.key, null));
    addEventListener('blur', () => this.releaseAll());
    addEventListener('gamepaddisconnected', () => this.releaseAll());
    watchWheel(body, (event) => this.#events.push(event));
    body.addEventListener('contextmenu', (event) => event.preventDefault());
    // A mouse leaves the focus on the panel, so that Enter goes on meaning A.
    body.addEventListener('mousedown', (event) => event.preventDefault());
    body.addEventListener('pointerdown', (event) => {
      if (event.pointerType !== 'mouse') this.byKeyboard = false;
      if (event.button !== 0 || event.target instanceof HTMLCanvasElement) return;
      body.setPointerCapture(event.pointerId);
      this.#point(event);
    });
    body.addEventListener('pointermove', (event) => {
      if (body.hasPointerCapture(event.pointerId)) this.#point(event);
    });
    for (const type of /** @type {const} */ (['pointerup', 'pointercancel'])) {
      body.addEventListener(type, (event) => this.#touch(event.pointerId));
    }
    body.addEventListener('click', (event) => {
      if (event.detail) return; // Only a screen reader clicks without a pointer.
      this.#hold('reader', buttonOf(event.target));
      this.#hold('reader', null);
    });
  }

  /** In such a game, the extra button is the one that pauses. */
  get gameTakesB() {
    return Boolean(this.claimed & (1 << NAMES.indexOf('b')));
  }

  poll() {
    return this.#events.shift() ?? null;
  }

  click() {
    return this.#clicks.shift() ?? null;
  }

  /** @param {number} x @param {number} y */
  addClick(x, y) {
    this.#clicks.push({ x, y });
  }

  releaseAll() {
    for (const holder of [...this.#holders.keys()]) this.#hold(holder, null);
  }

  scanGamepads() {
    // A page that is not served over HTTPS may have no gamepads at all.
    const gamepads = (navigator.getGamepads?.() ?? []).filter((gamepad) => gamepad !== null);
    gamepads.forEach((gamepad, at) => {
      const before = this.#gamepads.get(gamepad.index) ?? [];
      const held = heldOn(gamepad, before);
      this.#gamepads.set(gamepad.index, held);
      if (held.length > before.length) this.byKeyboard = false;
      for (const name of new Set([...before, ...held])) {
        const holder = `gamepad ${gamepad.index} ${name}`;
        // What Start stands for may change while it is down.
        const button = this.#holders.get(holder) ?? this.#meaning(name) + (at % 2 ? SECOND : '');
        this.#hold(holder, held.includes(name) ? button : null);
      }
    });
  }

  /** @param {string} name */
  #meaning(name) {
    if (name !== 'pause') return name;
    return this.gameTakesB ? 'extra' : 'b';
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const name = KEYS[event.key] ?? LETTERS[event.code];
    if (!name || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector('dialog[open]')) return;
    // Enter and Space work whichever control has the focus, and the list of panels takes all keys.
    const worksFocus = KEYS[event.key] === 'a' && event.target instanceof HTMLButtonElement;
    const button = worksFocus ? buttonOf(event.target) : this.#meaning(name);
    if (!button || document.activeElement instanceof HTMLSelectElement) return;
    event.preventDefault();
    this.byKeyboard = true;
    if (!event.repeat) this.#hold(event.code || event.key, button);
  }

  /** Round the pad only the direction counts, so a thumb can slide. @param {PointerEvent} event */
  #point({ clientX, clientY, pointerId }) {
    const button = buttonOf(document.elementFromPoint(clientX, clientY));
    for (const pad of button ? [] : document.querySelectorAll('.pad')) {
      const { left, top, width, height } = pad.getBoundingClientRect();
      const [x, y] = [(clientX - left) / width - 0.5, (clientY - top) / height - 0.5];
      if (!(Math.hypot(x, y) > PAD_CENTRE && Math.hypot(x, y) < PAD_REACH)) continue;
      const player = pad.getAttribute('data-player') ?? '';
      const [across, down] = [AXES[0][Number(x > 0)] + player, AXES[1][Number(y > 0)] + player];
      // Only in an action game: a cursor would take two steps.
      if (this.claimed && Math.min(Math.abs(x / y), Math.abs(y / x)) > DIAGONAL)
        return this.#touch(pointerId, across, down);
      return this.#touch(pointerId, Math.abs(x) > Math.abs(y) ? across : down);
    }
    this.#touch(pointerId, button);
  }

  /** @param {number} pointer @param {(string | null)[]} names All that it now holds. */
  #touch(pointer, ...names) {
    const prefix = `pointer ${pointer} `;
    for (const [holder, name] of [...this.#holders])
      if (holder.startsWith(prefix) && !names.includes(name)) this.#hold(holder, null);
    for (const name of names) if (name) this.#hold(prefix + name, name);
  }

  /** `holder` now holds this button, or none. @param {string} holder @param {string | null} name */
  #hold(holder, name) {
    const before = this.#holders.get(holder) ?? null;
    if (before === name) return;
    const isHeld = (/** @type {string} */ button) => [...this.#holders.values()].includes(button);
    this.#holders.delete(holder);
    if (before && !isHeld(before)) this.#report(before, false);
    if (name && !isHeld(name)) this.#report(name, true);
    if (name) this.#holders.set(holder, name);
  }

  /** @param {string} name @param {boolean} down */
  #report(name, down) {
    const button =
      NAMES.indexOf(name.replace(SECOND, '')) + (name.endsWith(SECOND) ? SECOND_PAD : 0);
    this.#events.push(button + (down ? 0 : RELEASED));
    document.querySelector(`[data-button=${name}]`)?.classList.toggle('held', down);
  }
}
